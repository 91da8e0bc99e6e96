from exercises.enumeration.test_public import (
    network_alone,
    observation,
    question,
    ruled_out,
    test_tiny_joint,  # noqa: F401
    test_tiny_marginal,  # noqa: F401
)
from grader.testing import part


def wide_question(rng):
    while True:
        network, variable, evidence = question(rng, size=5, observed=2, wide=2)
        if True not in next(iter(network[variable][1].values())):
            return network, variable, evidence


def last_variable(rng):
    """It has parents, so its prior is in no table."""
    (network,) = network_alone(rng, size=4, wide=0)
    return network, list(network)[-1], {}


@part("free_parameters")
def test_boolean_parameters(solution, draw):
    """A Boolean variable needs one number for each row."""
    cases = draw(network_alone, 2, size=4, wide=0) + draw(network_alone, 2, size=12, wide=0)
    solution.free_parameters.agrees_on(cases)


@part("free_parameters")
def test_wide_parameters(solution, draw):
    """A variable with more values needs more numbers in each row."""
    solution.free_parameters.agrees_on(draw(network_alone, 4, size=5, wide=3))


@part("joint")
def test_boolean_joints(solution, draw):
    """The joint is the product of one entry from each table, in the row for the parents' values."""
    solution.joint.agrees_on(draw(observation, 16, size=5, observed=5))


@part("joint")
def test_wide_joints(solution, draw):
    """The joint is right for variables with more than two values."""
    solution.joint.agrees_on(draw(observation, 12, size=4, observed=4, wide=2))


@part("marginal")
def test_boolean_marginals(solution, draw):
    """A marginal sums over every combination of values of the hidden variables."""
    solution.marginal.agrees_on(draw(observation, 10, size=6, observed=3))


@part("marginal")
def test_wide_marginals(solution, draw):
    """A hidden variable with more than two values is summed over all of them."""
    solution.marginal.agrees_on(draw(observation, 10, size=4, observed=2, wide=2))


@part("marginal", corner="no evidence")
def test_nothing_observed(solution, draw):
    """With no evidence the marginal is 1."""
    solution.marginal.agrees_on(draw(observation, 1, size=4, observed=0))


@part("marginal", corner=True)
def test_nothing_hidden(solution, draw):
    """With every variable observed the marginal is the joint."""
    solution.marginal.agrees_on(draw(observation, 2, size=4, observed=4))


@part("query")
def test_boolean_queries(solution, draw):
    """A query uses all the evidence, about both causes and effects."""
    cases = draw(question, 8, size=6, observed=3) + draw(question, 1, size=12, observed=6)
    solution.query.agrees_on(cases, abs=1e-5)


@part("query")
def test_wide_queries(solution, draw):
    """A variable with more than two values gets a probability for each."""
    solution.query.agrees_on(draw(wide_question, 6))


@part("query", corner="no evidence")
def test_no_evidence(solution, draw):
    """With no evidence a query gives the variable's prior distribution."""
    solution.query.agrees_on(draw(last_variable, 2))


@part("query", convention=True)
def test_impossible_value(solution, draw):
    """A value that the evidence rules out is listed, with probability 0."""
    solution.query.agrees_on(draw(ruled_out, 1))
