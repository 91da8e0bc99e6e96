import numpy as np


def q_update(old, reward, next_values, done, alpha, gamma):
    later = 0 if done else np.max(next_values)
    return (1 - alpha) * old + alpha * reward + alpha * gamma * later


def epsilon_greedy(values, epsilon, coin, pick):
    if coin >= epsilon:
        return np.argmax(values)
    return np.floor(pick * len(values)).astype(int)


def run_episode(step, q, start, draws, epsilon, alpha, gamma):
    table = np.array(q, dtype=float)
    here = start
    for coin, pick in draws:
        action = epsilon_greedy(table[here], epsilon, coin, pick)
        there, reward, done = step(here, action)
        table[here, action] = q_update(
            table[here, action], reward, table[there], done, alpha, gamma
        )
        if done:
            break
        here = there
    return table


def q_learning(step, q, start, episodes, epsilon, decay, alpha, gamma):
    for number, draws in enumerate(episodes):
        q = run_episode(step, q, start, draws, epsilon * decay**number, alpha, gamma)
    return q
