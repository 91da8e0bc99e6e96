import numpy as np

DECISIONS = ("", "p", "b", "pb")


def payoff(cards, history, bet=1):
    if history.endswith("bp"):
        return 1 if len(history) == 2 else -1
    return np.sign(cards[0] - cards[1]) * (1 + bet * ("b" in history))


def regret_matching(regrets):
    weights = np.clip(np.array(regrets, dtype=float), 0, None)
    if not weights.any():
        weights += 1
    return list(weights / weights.sum())


def expected_value(strategy, deck=3, bet=1):
    total = 0
    for first, second in np.argwhere(1 - np.eye(deck)) + 1:
        for ending in ("pp", "bb", "bp", "pbb", "pbp"):
            chance = 1
            for k, action in enumerate(ending):
                chance *= strategy[f"{second if k == 1 else first}{ending[:k]}"][action == "b"]
            total += chance * payoff((first, second), ending, bet)
    return total / (deck * (deck - 1))


def mixes(table):
    weights = np.clip(table, 0, None)
    weights[weights.sum(axis=-1) == 0] = 1
    return weights / weights.sum(axis=-1, keepdims=True)


def train(iterations, deck=3, bet=1):
    higher = np.sign(np.subtract.outer(np.arange(deck), np.arange(deck)))
    dealt = abs(higher)
    called = (1 + bet) * higher
    regret = np.zeros((4, deck, 2))
    played = np.zeros((4, deck, 2))
    for _ in range(iterations):
        for seat in (1, 0):
            sigma = mixes(regret)
            start, checked, raised, late = sigma
            values = np.zeros_like(regret)
            if seat:
                folds, calls = start[:, 0] * late.T
                values[1] = np.c_[higher @ start[:, 0], dealt @ folds + called @ calls]
                values[2] = np.c_[-dealt @ start[:, 1], called @ start[:, 1]]
                played[1:3] += sigma[1:3]
            else:
                values[3] = np.c_[-dealt @ checked[:, 1], called @ checked[:, 1]]
                values[0, :, 0] = higher @ checked[:, 0] + (values[3] * late).sum(axis=1)
                values[0, :, 1] = dealt @ raised[:, 0] + called @ raised[:, 1]
                played[0] += start
                played[3] += start[:, :1] * late
            regret += values - (values * sigma).sum(axis=-1, keepdims=True)
    average = mixes(played)
    return {
        f"{card + 1}{history}": list(average[k, card])
        for k, history in enumerate(DECISIONS)
        for card in range(deck)
    }
