"""Q-learning."""

from collections.abc import Callable

Table = list[list[float]]  # q[state][action]; states and actions are numbered from 0
# step(state, action) acts in the world and gives (next state, reward, done).
Step = Callable[[int, int], tuple[int, float, bool]]
Draws = list[tuple[float, float]]  # one (coin, pick) for each step


def q_update(
    old: float, reward: float, next_values: list[float], done: bool, alpha: float, gamma: float
) -> float:
    target = reward if done else reward + gamma * max(next_values)
    return old + alpha * (target - old)


def epsilon_greedy(values: list[float], epsilon: float, coin: float, pick: float) -> int:
    if coin < epsilon:
        return int(pick * len(values))
    return values.index(max(values))


def run_episode(
    step: Step, q: Table, start: int, draws: Draws, epsilon: float, alpha: float, gamma: float
) -> Table:
    q = [list(row) for row in q]
    state = start
    for coin, pick in draws:
        action = epsilon_greedy(q[state], epsilon, coin, pick)
        after, reward, done = step(state, action)
        q[state][action] = q_update(q[state][action], reward, q[after], done, alpha, gamma)
        if done:
            break
        state = after
    return q


def q_learning(
    step: Step,
    q: Table,
    start: int,
    episodes: list[Draws],
    epsilon: float,
    decay: float,
    alpha: float,
    gamma: float,
) -> Table:
    for draws in episodes:
        q = run_episode(step, q, start, draws, epsilon, alpha, gamma)
        epsilon *= decay
    return q
