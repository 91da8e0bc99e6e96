import numpy as np


def cube(prior, test, symptom):
    def rows(pair):
        positive = np.array(pair[::-1], dtype=float)
        return np.stack([1 - positive, positive], axis=1)

    return np.einsum("d,dt,ds->dts", [1 - prior, prior], rows(test), rows(symptom))


def pick(value):
    return slice(None) if value is None else int(value)


def joint(prior, test, symptom, d, t, s):
    return cube(prior, test, symptom)[int(d), int(t), int(s)]


def evidence(prior, test, symptom, t, s):
    return cube(prior, test, symptom)[:, pick(t), pick(s)].sum()


def posterior(prior, test, symptom, t, s):
    healthy = cube(prior, test, symptom)[0, pick(t), pick(s)].sum()
    return 1 - healthy / evidence(prior, test, symptom, t, s)
