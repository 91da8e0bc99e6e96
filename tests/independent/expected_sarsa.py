import numpy as np


class Agent:
    def __init__(self, q, epsilon, alpha, gamma):
        self.q = np.array(q, dtype=float)
        self.epsilon, self.alpha, self.gamma = epsilon, alpha, gamma

    def policy(self, state):
        greedy = self.q[state] == self.q[state].max()
        return self.epsilon / greedy.size + (1 - self.epsilon) * greedy / greedy.sum()

    def act(self, state, u):
        return np.searchsorted(np.cumsum(self.policy(state)), u, side="right")

    def learn(self, state, action, reward, after, done):
        future = 0 if done else self.policy(after) @ self.q[after]
        old = self.q[state, action]
        self.q[state, action] = (1 - self.alpha) * old + self.alpha * (reward + self.gamma * future)


def run_episode(agent, step, start, draws):
    rewards, done = [], False
    while draws and not done:
        action = agent.act(start, draws.pop(0))
        after, reward, done = step(start, action)
        agent.learn(start, action, reward, after, done)
        rewards.append(reward)
        start = after
    return sum(rewards)
