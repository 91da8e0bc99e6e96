from collections import defaultdict

import numpy as np


def mean_returns(episodes, gamma, first_only):
    seen = defaultdict(list)
    for episode in episodes:
        states = [state for state, _ in episode]
        for t, state in enumerate(states):
            if not first_only or states.index(state) == t:
                seen[state].append(sum(gamma**k * r for k, (_, r) in enumerate(episode[t:])))
    return {state: np.mean(seen[state]) for state in sorted(seen)}


def every_visit(episodes, gamma):
    return mean_returns(episodes, gamma, False)


def first_visit(episodes, gamma):
    return mean_returns(episodes, gamma, True)


def td_update(value, reward, next_value, alpha, gamma):
    return (1 - alpha) * value + alpha * (reward + gamma * next_value)


def td_zero(episodes, alpha, gamma):
    values = defaultdict(float)
    for episode in episodes:
        for t, (state, reward) in enumerate(episode, 1):
            later = values[episode[t][0]] if t < len(episode) else 0
            values[state] = td_update(values[state], reward, later, alpha, gamma)
    return values
