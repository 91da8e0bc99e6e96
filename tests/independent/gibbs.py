import numpy as np


def whole_joint(network, state):
    product = 1
    for name, (parents, table) in network.items():
        p = table[tuple(state[q] for q in parents)]
        product *= p if state[name] else 1 - p
    return product


def blanket_conditional(network, variable, state):
    no, yes = (whole_joint(network, {**state, variable: v}) for v in (False, True))
    return yes / (no + yes)


def sweep(network, state, evidence, draws):
    for name, u in zip(network, draws, strict=True):
        if name not in evidence:
            state[name] = u < blanket_conditional(network, name, state)
    return state


def gibbs(network, query, evidence, start, draws, burn_in):
    trace = np.array([sweep(network, start, evidence, row)[query] for row in draws])
    return trace[burn_in:].mean()
