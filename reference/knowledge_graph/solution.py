"""Knowledge-graph reasoning."""

from collections import defaultdict
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Triple = tuple[str, str, str]
Path = tuple[str, ...]
Links = dict[tuple[str, str], list[str]]


def index(triples: list[Triple]) -> Links:
    """Where each step leads from each entity."""
    links = defaultdict(list)
    for head, relation, tail in triples:
        links[head, relation].append(tail)
        links[tail, "~" + relation].append(head)
    return links


def spread(links: Links, start: str, path: Path) -> dict[str, float]:
    chances = {start: 1.0}
    for step in path:
        arrived: dict[str, float] = defaultdict(float)
        for entity, chance in chances.items():
            for neighbour in links[entity, step]:
                arrived[neighbour] += chance / len(links[entity, step])
        chances = arrived
    return chances


def follow(triples: list[Triple], start: str, path: Path) -> set[str]:
    return set(spread(index(triples), start, path))


def walk(triples: list[Triple], start: str, path: Path) -> dict[str, float]:
    return spread(index(triples), start, path)


def expectation(outcomes: list[float]) -> float:
    return sum(outcomes) / len(outcomes)


def action_values(
    triples: list[Triple], start: str, target: str, gamma: float, steps: int
) -> dict[str, float]:
    links = index(triples)

    @cache
    def arriving(entity: str, left: int) -> float:
        if entity == target:
            return 1
        return gamma * max(q(entity, left).values(), default=0) if left else 0

    def q(entity: str, left: int) -> dict[str, float]:
        return {
            relation: expectation([arriving(tail, left - 1) for tail in links[entity, relation]])
            for head, relation, _ in triples
            if head == entity
        }

    return q(start, steps)


def transe_rank(entities: Array, relation: Array, head: int, tail: int, known: list[int]) -> int:
    distances = np.linalg.norm(entities[head] + relation - entities, axis=1)
    closer = distances < distances[tail]
    closer[known] = False
    return int(closer.sum()) + 1


def path_weights(triples: list[Triple], relation: str) -> dict[Path, float]:
    links = index(triples)
    pairs = [(head, tail) for head, name, tail in triples if name == relation]
    steps = sorted({step for _, step in links} - {relation, "~" + relation})
    return {
        path: sum(spread(links, head, path).get(tail, 0) for head, tail in pairs) / len(pairs)
        for path in product(steps, repeat=2)
    }


def predict_tails(triples: list[Triple], relation: str, heads: list[str]) -> list[str]:
    links = index(triples)
    weights = path_weights(triples, relation)
    tails = []
    for head in heads:
        scores: dict[str, float] = defaultdict(float)
        for path, weight in weights.items():
            for tail, chance in spread(links, head, path).items():
                scores[tail] += weight * chance
        tails.append(max(scores, key=scores.__getitem__))
    return tails
