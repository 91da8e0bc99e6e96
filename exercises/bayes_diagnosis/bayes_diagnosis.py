"""Diagnosis with Bayes' rule. The handout is README.md.

In every function:

- `prior` is P(D is true).
- `test` is the pair (P(T is true | D is true), P(T is true | D is false)).
- `symptom` is the same pair for S.

Any of these may be 0 or 1. Return probabilities, not percentages, and do not round.
"""

Pair = tuple[float, float]


def joint(prior: float, test: Pair, symptom: Pair, d: bool, t: bool, s: bool) -> float:
    """P(D = d, T = t, S = s)."""
    raise NotImplementedError


def evidence(prior: float, test: Pair, symptom: Pair, t: bool | None, s: bool | None) -> float:
    """P(T = t, S = s), where None means that the variable was not observed.

    So `t=True, s=None` asks for P(T is true). With nothing observed the answer is 1.
    """
    raise NotImplementedError


def posterior(prior: float, test: Pair, symptom: Pair, t: bool | None, s: bool | None) -> float:
    """P(D is true | T = t, S = s), where None means that the variable was not observed.

    What was observed always has a probability above 0, but it may be below one in a million.
    """
    raise NotImplementedError
