import numpy as np


def similarity(a, b, features):
    rows = [
        (weight, x == y if span is None else np.clip(1 - np.abs(x - y) / span, 0, 1))
        for x, y, (weight, span) in zip(a, b, features, strict=True)
        if x is not None and y is not None
    ]
    if not rows:
        return 0
    table = np.array(rows, dtype=float)
    return np.average(table[:, 1], weights=table[:, 0])


def retrieve(cases, query, features, k):
    return list(np.argsort([similarity(query, case, features) for case in cases])[::-1][:k])


def attention(similarities, temperature):
    scaled = np.array(similarities) / temperature
    return list(np.exp(scaled - np.logaddexp.reduce(scaled)))


def solve(cases, outcomes, queries, features, k, temperature):
    names, codes = np.unique(outcomes, return_inverse=True)
    answers = []
    for query in queries:
        nearest = retrieve(cases, query, features, k)
        shares = attention([similarity(cases[i], query, features) for i in nearest], temperature)
        answers.append(names[np.bincount(codes[nearest], shares).argmax()])
    return answers
