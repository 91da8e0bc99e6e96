from exercises.hoeffding.test_public import RELATIVE, committee, experiment, goal, requirement
from grader.testing import part


def tiny_experiment(rng):
    return int(rng.integers(1, 10)), *experiment(rng)[1:]


def easy_goal(rng):
    error = int(rng.integers(1, 20)) / 100
    return error, error + 0.05


@part("deviation_bound")
def test_fresh_experiments(solution, draw):
    """Fresh experiments, some too small to say anything."""
    solution.deviation_bound.agrees_on(draw(experiment, 8) + draw(tiny_experiment, 2), **RELATIVE)


@part("sample_size")
def test_fresh_requirements(solution, reference, draw):
    """Fresh values of ε and δ."""
    solution.sample_size.agrees_on(draw(requirement, 20, reference=reference))


@part("majority_bound")
def test_fresh_bounds(solution, draw):
    """Fresh committees."""
    solution.majority_bound.agrees_on(draw(committee, 8, fewest=1, most=100), **RELATIVE)


@part("majority_error")
def test_fresh_committees(solution, draw):
    """Fresh committees of odd and even size, some worse than a coin. Then fair coins."""
    cases = draw(committee, 20, fewest=1, most=30, high=70)
    solution.majority_error.agrees_on(cases, **RELATIVE)
    solution.majority_error.agrees_on([(4, 0.5), (5, 0.5)], **RELATIVE)


@part("majority_error")
def test_large_committees(solution, draw):
    """Fresh committees of 1,500 to 3,000 voters."""
    cases = draw(committee, 3, fewest=1500, most=3000, low=45, high=49)
    solution.majority_error.agrees_on(cases, **RELATIVE)


@part("voters_needed")
def test_fresh_goals(solution, reference, draw):
    """Fresh goals, which take from one voter to a few hundred."""
    cases = draw(goal, 7, reference=reference, low=10, high=35) + draw(easy_goal, 1)
    solution.voters_needed.agrees_on(cases + draw(goal, 1, reference=reference, low=40, high=42))
