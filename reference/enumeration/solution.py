"""Inference by enumeration."""

from itertools import product
from math import prod

Value = bool | str
Network = dict[str, tuple[list[str], dict[tuple[Value, ...], dict[Value, float]]]]


def domain(network: Network, variable: str) -> list[Value]:
    _, table = network[variable]
    return list(next(iter(table.values())))


def free_parameters(network: Network) -> int:
    return sum(len(row) - 1 for _, table in network.values() for row in table.values())


def joint(network: Network, assignment: dict[str, Value]) -> float:
    return prod(
        table[tuple([assignment[parent] for parent in parents])][assignment[variable]]
        for variable, (parents, table) in network.items()
    )


def marginal(network: Network, evidence: dict[str, Value]) -> float:
    choices = [
        [(name, evidence[name])]
        if name in evidence
        else [(name, value) for value in domain(network, name)]
        for name in network
    ]
    return sum(joint(network, dict(pairs)) for pairs in product(*choices))


def query(network: Network, variable: str, evidence: dict[str, Value]) -> dict[Value, float]:
    weights = {
        value: marginal(network, {**evidence, variable: value})
        for value in domain(network, variable)
    }
    total = sum(weights.values())
    return {value: weight / total for value, weight in weights.items()}
