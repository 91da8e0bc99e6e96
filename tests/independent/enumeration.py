import numpy as np


def values(network, variable):
    return list(next(iter(network[variable][1].values())))[::-1]


def free_parameters(network):
    return np.sum([len(row) - 1 for _, table in network.values() for row in table.values()])


def joint(network, assignment):
    factors = [
        table[tuple(assignment[p] for p in parents)][assignment[name]]
        for name, (parents, table) in network.items()
    ]
    return np.prod(factors[::-1])


def marginal(network, evidence):
    for name in reversed(network):
        if name not in evidence:
            return sum(marginal(network, {name: v, **evidence}) for v in values(network, name))
    return joint(network, evidence)


def query(network, variable, evidence):
    return {
        v: marginal(network, {variable: v, **evidence}) / marginal(network, evidence)
        for v in values(network, variable)
    }
