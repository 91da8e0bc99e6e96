from exercises.shared import networks
from grader.testing import part

SPRINKLER = networks.as_discrete(networks.SPRINKLER)
# Joint probabilities are tiny, so they are compared by their ratio.
RELATIVE = {"rel": 1e-4, "abs": 1e-12}


def network_alone(rng, size):
    return (networks.random_discrete_network(rng, size, ternary=size // 2),)


def observation(rng, size, observed, ternary=1):
    network = networks.random_discrete_network(rng, size, ternary)
    evidence = {}
    for name in networks.some(rng, list(network), observed):
        values = list(next(iter(network[name][1].values())))
        evidence[name] = values[rng.integers(len(values))]
    return network, evidence


def question(rng, size, observed, ternary=1):
    network, evidence = observation(rng, size, observed + 1, ternary)
    variable, _ = evidence.popitem()
    return network, variable, evidence


def boolean(probability):
    return {True: probability, False: 1 - probability}


@part("free_parameters")
def test_sprinkler_parameters(solution):
    """The worked example has 9 free parameters."""
    assert solution.free_parameters(SPRINKLER) == 9


@part("free_parameters")
def test_random_sizes(solution, draw):
    """Networks in which some variables have three values."""
    solution.free_parameters.agrees_on(draw(network_alone, 4, size=3))


@part("joint")
def test_sprinkler_joint(solution):
    """P(c, ¬s, r, w) is 0.324, and wet grass with no cause is impossible."""
    assert solution.joint(SPRINKLER, networks.sprinkler_state(True, False, True, True)) == 0.324
    assert solution.joint(SPRINKLER, networks.sprinkler_state(True, False, False, True)) == 0


@part("joint")
def test_random_joints(solution, draw):
    """Random networks, with assignments in any order."""
    solution.joint.agrees_on(draw(observation, 12, size=4, observed=4), **RELATIVE)


@part("marginal")
def test_sprinkler_marginals(solution):
    """P(w), P(s, w) and P(c, w) of the worked example, and no evidence at all."""
    assert solution.marginal(SPRINKLER, {"W": True}) == 0.6471
    assert solution.marginal(SPRINKLER, {"S": True, "W": True}) == 0.2781
    assert solution.marginal(SPRINKLER, {"C": True, "W": True}) == 0.3726
    assert solution.marginal(SPRINKLER, {}) == 1


@part("marginal")
def test_random_marginals(solution, draw):
    """Random networks, with some or all of the variables observed."""
    cases = draw(observation, 8, size=4, observed=2) + draw(observation, 2, size=3, observed=3)
    solution.marginal.agrees_on(cases, **RELATIVE)


@part("query")
def test_sprinkler_queries(solution):
    """The four queries of the worked example."""
    assert solution.query(SPRINKLER, "C", {"S": True, "W": True}) == boolean(18 / 103)
    assert solution.query(SPRINKLER, "R", {"S": True}) == boolean(0.3)
    assert solution.query(SPRINKLER, "R", {"S": True, "W": True}) == boolean(33 / 103)
    assert solution.query(SPRINKLER, "R", {"C": True, "W": True}) == boolean(202 / 207)


@part("query")
def test_random_queries(solution, draw):
    """Random networks, no evidence at all, and evidence that rules a value out."""
    edges = [(SPRINKLER, "W", {}), (SPRINKLER, "R", {"S": False, "W": True})]
    solution.query.agrees_on(draw(question, 8, size=4, observed=2, ternary=2) + edges)
