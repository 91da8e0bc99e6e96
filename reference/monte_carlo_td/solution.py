"""Monte Carlo and temporal differences."""

from collections import defaultdict

# (state, reward on leaving it) for each step. The last step ends the episode, and the terminal
# state is not listed. An episode has at least one step.
Episode = list[tuple[str, float]]


def visits(episode: Episode, gamma: float) -> list[tuple[str, float]]:
    # Each state with the return that followed it, from the last step to the first.
    found = []
    later = 0.0
    for state, reward in reversed(episode):
        later = reward + gamma * later
        found.append((state, later))
    return found


def mean_returns(samples: list[tuple[str, float]]) -> dict[str, float]:
    returns = defaultdict(list)
    for state, value in samples:
        returns[state].append(value)
    return {state: sum(values) / len(values) for state, values in returns.items()}


def every_visit(episodes: list[Episode], gamma: float) -> dict[str, float]:
    return mean_returns([visit for episode in episodes for visit in visits(episode, gamma)])


def first_visit(episodes: list[Episode], gamma: float) -> dict[str, float]:
    # A dict keeps the last value that it is given for a state, which is the earliest visit's.
    firsts = [dict(visits(episode, gamma)) for episode in episodes]
    return mean_returns([visit for first in firsts for visit in first.items()])


def td_update(value: float, reward: float, next_value: float, alpha: float, gamma: float) -> float:
    return value + alpha * (reward + gamma * next_value - value)


def td_zero(episodes: list[Episode], alpha: float, gamma: float) -> dict[str, float]:
    values = {state: 0.0 for episode in episodes for state, _ in episode}
    for episode in episodes:
        for t, (state, reward) in enumerate(episode):
            next_value = values[episode[t + 1][0]] if t + 1 < len(episode) else 0.0
            values[state] = td_update(values[state], reward, next_value, alpha, gamma)
    return values
