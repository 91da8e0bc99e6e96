import math


def step(p, transition):
    return [sum(p[i] * transition[i][j] for i in range(len(p))) for j in range(len(p))]


def n_step(initial, transition, n):
    p = list(initial)
    for _ in range(n):
        p = step(p, transition)
    return p


def stationary(transition):
    return n_step([0] * (len(transition) - 1) + [1], transition, 1000)


def forward(initial, transition, emission, observations):
    rows = []
    predicted = initial
    for symbol in observations:
        weighed = [p * emission[j][symbol] for j, p in enumerate(predicted)]
        rows.append([w / sum(weighed) for w in weighed])
        predicted = step(rows[-1], transition)
    return rows


def cost(p):
    return -math.log2(p) if p else math.inf


def viterbi(initial, transition, emission, observations):
    states = range(len(initial) - 1, -1, -1)

    def cheapest(row, tails):
        best = min(states, key=lambda j: cost(row[j]) + tails[j][0])
        return cost(row[best]) + tails[best][0], tails[best][1]

    tails = None
    for symbol in reversed(observations):
        longer = {}
        for i in states:
            price, path = cheapest(transition[i], tails) if tails else (0, [])
            longer[i] = price + cost(emission[i][symbol]), [i, *path]
        tails = longer
    return cheapest(initial, tails)[1]
