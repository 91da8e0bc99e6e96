import numpy as np


def columns(network, draws):
    found = {}
    for (name, (parents, table)), u in zip(network.items(), np.transpose(draws), strict=True):
        chance = np.zeros(len(u))
        for key, p in table.items():
            match = np.ones(len(u), dtype=bool)
            for parent, value in zip(parents, key, strict=True):
                match &= found[parent] == value
            chance[match] = p
        found[name] = u < chance
    return found


def prior_sample(network, draws):
    return {name: column[0] for name, column in sorted(columns(network, [draws]).items())}


def consistent(samples, evidence):
    for name, value in evidence.items():
        samples = [s for s in samples if s[name] == value]
    return samples


def frequency(samples, variable):
    return np.mean([s[variable] for s in samples]) if samples else None


def rejection_sampling(network, query, evidence, draws):
    found = columns(network, draws)
    kept = np.ones(len(draws), dtype=bool)
    for name, value in evidence.items():
        kept &= found[name] == value
    if not kept.any():
        return None, 0
    return found[query][kept].mean(), kept.mean()
