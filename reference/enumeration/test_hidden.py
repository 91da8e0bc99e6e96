from exercises.enumeration.test_public import RELATIVE, network_alone, observation, question
from grader.testing import part


@part("free_parameters")
def test_fresh_sizes(solution, draw):
    """Fresh networks of 7 variables."""
    solution.free_parameters.agrees_on(draw(network_alone, 8, size=7))


@part("joint")
def test_fresh_joints(solution, draw):
    """Fresh networks of 6 variables."""
    solution.joint.agrees_on(draw(observation, 12, size=6, observed=6, ternary=2), **RELATIVE)


@part("marginal")
def test_fresh_marginals(solution, draw):
    """Fresh networks, with half of the variables hidden."""
    solution.marginal.agrees_on(draw(observation, 10, size=6, observed=3, ternary=3), **RELATIVE)


@part("query")
def test_fresh_queries(solution, draw):
    """Fresh networks of 6 variables."""
    solution.query.agrees_on(draw(question, 10, size=6, observed=3, ternary=3))


@part("query")
def test_large_networks(solution, draw):
    """Fresh networks of 14 variables."""
    solution.query.agrees_on(draw(question, 4, size=14, observed=6, ternary=2), abs=1e-5)
