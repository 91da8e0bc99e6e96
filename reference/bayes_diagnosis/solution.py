"""Diagnosis with Bayes' rule."""

Pair = tuple[float, float]


def chance(of_true: float, value: bool | None) -> float:
    if value is None:
        return 1.0  # the two values of an unobserved variable sum out
    return of_true if value else 1 - of_true


def likelihood(sign: Pair, d: bool, value: bool | None) -> float:
    if_ill, if_healthy = sign
    return chance(if_ill if d else if_healthy, value)


def joint(
    prior: float, test: Pair, symptom: Pair, d: bool, t: bool | None, s: bool | None
) -> float:
    return chance(prior, d) * likelihood(test, d, t) * likelihood(symptom, d, s)


def evidence(prior: float, test: Pair, symptom: Pair, t: bool | None, s: bool | None) -> float:
    return sum(joint(prior, test, symptom, d, t, s) for d in (True, False))


def posterior(prior: float, test: Pair, symptom: Pair, t: bool | None, s: bool | None) -> float:
    return joint(prior, test, symptom, True, t, s) / evidence(prior, test, symptom, t, s)
