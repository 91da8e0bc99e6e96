"""An Expected SARSA agent."""

from collections.abc import Callable
from itertools import accumulate

# step(state, action) acts in the world and gives (next state, reward, done).
Step = Callable[[int, int], tuple[int, float, bool]]


class Agent:
    """`q[state][action]` is the table. States and actions are numbered from 0."""

    def __init__(self, q: list[list[float]], epsilon: float, alpha: float, gamma: float) -> None:
        self.q = [list(row) for row in q]
        self.epsilon = epsilon
        self.alpha = alpha
        self.gamma = gamma

    def policy(self, state: int) -> list[float]:
        row = self.q[state]
        is_best = [value == max(row) for value in row]
        explore, exploit = self.epsilon / len(row), (1 - self.epsilon) / sum(is_best)
        return [explore + exploit if best else explore for best in is_best]

    def act(self, state: int, u: float) -> int:
        totals = accumulate(self.policy(state))
        return next(action for action, total in enumerate(totals) if total > u)

    def learn(self, state: int, action: int, reward: float, after: int, done: bool) -> None:
        target = reward
        if not done:
            pairs = zip(self.policy(after), self.q[after], strict=True)
            target += self.gamma * sum(chance * value for chance, value in pairs)
        self.q[state][action] += self.alpha * (target - self.q[state][action])


def run_episode(agent: Agent, step: Step, start: int, draws: list[float]) -> float:
    state, total = start, 0.0
    for u in draws:
        action = int(agent.act(state, u))  # so that a float from `act` is a mistake of `act` alone
        after, reward, done = step(state, action)
        agent.learn(state, action, reward, after, done)
        total += reward
        if done:
            break
        state = after
    return total
