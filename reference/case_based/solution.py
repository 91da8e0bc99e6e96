"""Case-based reasoning."""

import math
from collections import defaultdict

Case = list[float | str | None]
Feature = tuple[float, float | None]


def agreement(a: float | str, b: float | str, span: float | None) -> float:
    if span is None:
        return a == b
    return max(0, 1 - abs(float(a) - float(b)) / span)


def similarity(a: Case, b: Case, features: list[Feature]) -> float:
    total = used = 0.0
    for index, (weight, span) in enumerate(features):
        x, y = a[index], b[index]
        if x is not None and y is not None:
            total += weight * agreement(x, y, span)
            used += weight
    return total / used if used else 0


def retrieve(cases: list[Case], query: Case, features: list[Feature], k: int) -> list[int]:
    return sorted(range(len(cases)), key=lambda i: -similarity(cases[i], query, features))[:k]


def attention(similarities: list[float], temperature: float) -> list[float]:
    powers = [math.exp((value - max(similarities)) / temperature) for value in similarities]
    return [power / sum(powers) for power in powers]


def vote(outcomes: list[str], weights: list[float]) -> str:
    totals: dict[str, float] = defaultdict(float)
    for index, outcome in enumerate(outcomes):
        totals[outcome] += weights[index]
    return max(totals, key=totals.__getitem__)


def solve(
    cases: list[Case],
    outcomes: list[str],
    queries: list[Case],
    features: list[Feature],
    k: int,
    temperature: float,
) -> list[str]:
    answers = []
    for query in queries:
        nearest = retrieve(cases, query, features, k)
        weights = attention([similarity(cases[i], query, features) for i in nearest], temperature)
        answers.append(vote([outcomes[i] for i in nearest], weights))
    return answers
