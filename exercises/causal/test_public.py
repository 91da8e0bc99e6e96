from itertools import product

from exercises.shared import networks
from exercises.shared.networks import SPRINKLER
from grader.testing import part


def rows(record, treatment, outcome, treated, successes, people):
    return [
        ({**record, treatment: treated, outcome: True}, successes),
        ({**record, treatment: treated, outcome: False}, people - successes),
    ]


# Charig, Webb, Payne and Wickham, British Medical Journal 292 (1986).
STONES = [
    *rows({"size": "small"}, "open", "cured", True, 81, 87),
    *rows({"size": "large"}, "open", "cured", True, 192, 263),
    *rows({"size": "small"}, "open", "cured", False, 234, 270),
    *rows({"size": "large"}, "open", "cured", False, 55, 80),
]


def survey(rng, ages):
    """Covariates A and B depend on each other, since each cell has its own size."""
    data = []
    for a, b, treated in product(["low", "high", "mid"][:ages], [True, False], [True, False]):
        people = int(rng.integers(10, 200))
        data += rows({"A": a, "B": b}, "X", "Y", treated, int(rng.integers(1, people)), people)
    return [data[index] for index in rng.permutation(len(data))]


def rate_question(rng, ages):
    given = networks.random_state(rng, networks.some(rng, ["X", "B"], rng.integers(1, 3)))
    return survey(rng, ages), "Y", given


def adjustment(rng, ages, covariates):
    return (
        survey(rng, ages),
        "X",
        bool(rng.integers(2)),
        "Y",
        networks.some(rng, ["A", "B"], covariates),
    )


def trial(rng, groups, kind):
    """One arm gets the hard cases and loses overall, unless the trial is "balanced".

    That arm wins in every group if "reversed" or "balanced", in all but one if "mixed", and in none
    if "plain". Every comparison is clear of a tie.
    """
    arm = bool(rng.integers(2))
    lost = {"mixed": [rng.integers(groups)], "plain": range(groups)}.get(kind, [])
    data = []
    for index, (group, level) in enumerate([("low", 0.25), ("high", 0.75), ("mid", 0.5)][:groups]):
        few, many = (int(rng.integers(least, least + 30)) for least in (60, 400))
        sizes = (few, few) if kind == "balanced" else [(many, few), (few, many), (few, few)][index]
        lead = rng.uniform(0.02, 0.06) * (-1 if index in lost else 1)
        for treated, people, chance in [
            (arm, sizes[0], level + lead),
            (not arm, sizes[1], level - lead),
        ]:
            data += rows({"G": group}, "X", "Y", treated, round(people * chance), people)
    return data, "X", "Y", "G"


def trials(draw, count):
    cases = []
    for groups, (kind, share) in product(
        (2, 3), {"reversed": 3, "mixed": 1, "plain": 1, "balanced": 1}.items()
    ):
        cases += draw(trial, count * share, groups=groups, kind=kind)
    return cases


def intervention(rng, size):
    network = networks.random_network(rng, size)
    return network, networks.random_state(
        rng, networks.some(rng, list(network), rng.integers(1, 3))
    )


def confounded(rng, size):
    """A treatment and one of its children, which share a parent."""
    while True:
        network = networks.random_network(rng, size)
        for outcome, (parents, _) in reversed(network.items()):
            for treatment in parents:
                if set(network[treatment][0]) & set(parents):
                    return network, treatment, outcome


def any_pair(rng, size):
    network = networks.random_network(rng, size)
    return network, *networks.some(rng, list(network), 2)


@part("rate")
def test_kidney_stone_rates(solution):
    """The worked example's cure rates."""
    assert solution.rate(STONES, "cured", {"open": True}) == 273 / 350
    assert solution.rate(STONES, "cured", {"open": False}) == 289 / 350
    assert solution.rate(STONES, "cured", {"open": True, "size": "small"}) == 81 / 87
    assert solution.rate(STONES, "cured", {}) == 562 / 700


@part("rate")
def test_random_rates(solution, draw):
    """Random tables."""
    solution.rate.agrees_on(draw(rate_question, 3, ages=1))


@part("is_simpson")
def test_random_trials(solution, draw):
    """The kidney stones, and trials in which all, some or none of the groups are reversed."""
    solution.is_simpson.agrees_on([(STONES, "open", "cured", "size"), *trials(draw, 2)])


@part("adjust")
def test_adjusted_cure_rates(solution):
    """Adjusted for size, open surgery cures 0.8325 and keyhole surgery 0.7789."""
    assert solution.adjust(STONES, "open", True, "cured", ["size"]) == 0.8325462
    assert solution.adjust(STONES, "open", False, "cured", ["size"]) == 0.778875


@part("adjust")
def test_random_adjustments(solution, draw):
    """No covariate, one and two."""
    cases = [(STONES, "open", True, "cured", [])]
    for covariates in (1, 2):
        cases += draw(adjustment, 2, ages=2, covariates=covariates)
    solution.adjust.agrees_on(cases)


@part("intervene")
def test_turn_on_the_sprinkler(solution):
    """Turning the sprinkler on cuts it off from the clouds, and changes nothing else."""
    assert solution.intervene(SPRINKLER, {"S": True}) == {**SPRINKLER, "S": ([], {(): 1})}


@part("intervene")
def test_random_interventions(solution, draw):
    """Setting one variable, two or none."""
    edges = [(SPRINKLER, {}), (SPRINKLER, {"R": False, "C": True})]
    solution.intervene.agrees_on(draw(intervention, 4, size=4) + edges)


@part("causal_effect")
def test_sprinkler_effects(solution):
    """The sprinkler has an effect of 0.495 on wet grass, and none on rain or clouds."""
    cases = [(SPRINKLER, "S", outcome) for outcome in "WRC"]
    solution.causal_effect.agrees_on(cases, abs=1e-5)
    assert solution.causal_effect(SPRINKLER, "S", "W") == 0.495


@part("causal_effect")
def test_random_effects(solution, draw):
    """Random networks, with and without a confounder."""
    cases = draw(confounded, 4, size=4) + draw(any_pair, 4, size=4)
    solution.causal_effect.agrees_on(cases, abs=1e-5)
