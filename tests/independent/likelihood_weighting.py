import numpy as np


def sample_weight(network, sample, evidence):
    logs = []
    for name, value in evidence.items():
        parents, table = network[name]
        p = table[tuple(sample[q] for q in parents)]
        with np.errstate(divide="ignore"):
            logs.append(np.log(p) if value else np.log1p(-p))
    return np.exp(np.sum(logs))


def weighted_sample(network, evidence, draws):
    names = list(network)
    sample = dict(evidence)

    def value(name):
        if name not in sample:
            parents, table = network[name]
            sample[name] = draws[names.index(name)] < table[tuple(map(value, parents))]
        return sample[name]

    for name in reversed(names):
        value(name)
    return sample, sample_weight(network, sample, evidence)


def weighted_frequency(weighted, variable):
    weights = np.array([w for _, w in weighted])
    if not weights.any():
        return None
    return np.average([s[variable] for s, _ in weighted], weights=weights)


def likelihood_weighting(network, query, evidence, draws):
    weighted = [weighted_sample(network, evidence, row) for row in draws]
    return weighted_frequency(weighted, query), np.mean([w for _, w in weighted])
