"""Causal reasoning."""

from itertools import product

Record = dict[str, bool | str]
Data = list[tuple[Record, int]]
Network = dict[str, tuple[list[str], dict[tuple[bool, ...], float]]]


def people(data: Data, given: Record) -> int:
    return sum(count for record, count in data if given.items() <= record.items())


def rate(data: Data, outcome: str, given: Record) -> float:
    return people(data, given | {outcome: True}) / people(data, given)


def strata(data: Data, covariates: list[str]) -> list[Record]:
    combinations = {tuple((name, record[name]) for name in covariates) for record, _ in data}
    return [dict(combination) for combination in sorted(combinations)]


def looks_better(data: Data, treatment: str, outcome: str, stratum: Record) -> bool:
    treated = rate(data, outcome, stratum | {treatment: True})
    return treated > rate(data, outcome, stratum | {treatment: False})


def is_simpson(data: Data, treatment: str, outcome: str, group: str) -> bool:
    overall = looks_better(data, treatment, outcome, {})
    return all(looks_better(data, treatment, outcome, z) != overall for z in strata(data, [group]))


def adjust(data: Data, treatment: str, value: bool, outcome: str, covariates: list[str]) -> float:
    return sum(
        rate(data, outcome, z | {treatment: value}) * people(data, z) / people(data, {})
        for z in strata(data, covariates)
    )


def intervene(network: Network, settings: dict[str, bool]) -> Network:
    return network | {name: ([], {(): float(value)}) for name, value in settings.items()}


def joint(network: Network, state: dict[str, bool]) -> float:
    total = 1.0
    for name, (parents, table) in network.items():
        chance = table[tuple([state[parent] for parent in parents])]
        total *= chance if state[name] else 1 - chance
    return total


def probability(network: Network, event: dict[str, bool]) -> float:
    free = [[(name, True), (name, False)] for name in network if name not in event]
    return sum(joint(network, event | dict(rest)) for rest in product(*free))


def causal_effect(network: Network, treatment: str, outcome: str) -> float:
    treated = probability(intervene(network, {treatment: True}), {outcome: True})
    return treated - probability(intervene(network, {treatment: False}), {outcome: True})
