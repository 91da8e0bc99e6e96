import numpy as np


def matching(data, given):
    return [(record, count) for record, count in data if given.items() <= record.items()]


def people(data):
    return sum(count for _, count in data)


def rate(data, outcome, given):
    rows = matching(data, given)
    return np.average([r[outcome] for r, _ in rows], weights=[count for _, count in rows])


def is_simpson(data, treatment, outcome, group):
    def gap(rows):
        return rate(rows, outcome, {treatment: False}) - rate(rows, outcome, {treatment: True})

    gaps = np.array([gap(matching(data, {group: v})) for v in {r[group] for r, _ in data}])
    return np.all(gaps * gap(data) < 0)


def adjust(data, treatment, value, outcome, covariates):
    if not covariates:
        return rate(data, outcome, {treatment: value})
    *rest, last = covariates
    parts = [matching(data, {last: v}) for v in {r[last] for r, _ in data}]
    return sum(people(p) * adjust(p, treatment, value, outcome, rest) for p in parts) / people(data)


def intervene(network, settings):
    for name, value in settings.items():
        network[name] = ([], {(): int(value)})
    return network


def chance(network, outcome, known):
    if outcome in known:
        return known[outcome]
    name = list(network)[len(known)]
    parents, table = network[name]
    p = table[tuple(known[q] for q in parents)]
    yes, no = (chance(network, outcome, {**known, name: v}) for v in (True, False))
    return p * yes + (1 - p) * no


def causal_effect(network, treatment, outcome):
    on, off = (chance(intervene(network, {treatment: v}), outcome, {}) for v in (True, False))
    return on - off
