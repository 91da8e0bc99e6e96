from exercises.shared import networks
from grader.testing import part

SPRINKLER = networks.as_discrete(networks.SPRINKLER)
# Joint probabilities are tiny, so they are compared by their ratio.
RELATIVE = {"rel": 1e-4, "abs": 0}


def network_alone(rng, size, wide):
    return (networks.random_discrete_network(rng, size, wide),)


def observation(rng, size, observed, wide=0):
    """Of two or more observations, one is False and one is not."""
    while True:
        network = networks.random_discrete_network(rng, size, wide)
        evidence = {}
        for name in networks.some(rng, list(network), observed):
            values = list(next(iter(network[name][1].values())))
            evidence[name] = values[rng.integers(len(values))]
        if observed < 2 or (any(evidence.values()) and not all(evidence.values())):
            return network, evidence


def question(rng, size, observed, wide=0):
    """A child of the variable is observed, if anything is."""
    while True:
        network, evidence = observation(rng, size, observed, wide)
        parents = [parent for name in evidence for parent in network[name][0]]
        if hidden := [name for name in (parents if evidence else network) if name not in evidence]:
            return network, networks.some(rng, hidden, 1)[0], evidence


def rare_events(rng, digits, hidden):
    """Two events, each with a probability that has this many decimal places."""
    a, b = (rng.integers(1, 10, size=2) / 10**digits).tolist()
    network = {"A": ([], {(): a}), "B": ([], {(): b})}
    if hidden:
        network["C"] = [], {(): 0.3}
    rows = {name: {True: table[()], False: 1 - table[()]} for name, (_, table) in network.items()}
    return {name: ([], {(): row}) for name, row in rows.items()}, {"A": True, "B": True}


def ruled_out(rng):
    """B is never true without A, and B was observed."""
    a, b = (rng.integers(1, 10, size=2) / 10).tolist()
    network = {"A": ([], {(): a}), "B": (["A"], {(True,): b, (False,): 0.0}), "C": ([], {(): 0.5})}
    return networks.as_discrete(network), "A", {"B": True}


@part("free_parameters")
def test_boolean_parameters(solution, draw):
    """A Boolean variable needs one number for each row: 9 in the worked example."""
    solution.free_parameters.agrees_on([(SPRINKLER,), *draw(network_alone, 1, size=2, wide=0)])


@part("free_parameters")
def test_wide_parameters(solution, draw):
    """A variable with more values needs more numbers in each row."""
    cases = draw(network_alone, 4, size=2, wide=1) + draw(network_alone, 3, size=3, wide=2)
    solution.free_parameters.agrees_on(cases)


@part("joint")
def test_one_entry_of_each_table(solution, draw):
    """The joint probability is the product of one entry from each table."""
    cases = draw(observation, 3, size=2, observed=2)
    solution.joint.agrees_on(cases + draw(observation, 2, size=2, observed=2, wide=1))


@part("joint")
def test_two_parents(solution, draw):
    """A row's key follows the order of the list of parents: P(c, ¬s, r, w) is 0.324."""
    worked = SPRINKLER, networks.sprinkler_state(True, False, True, True)
    solution.joint.agrees_on([worked, *draw(observation, 8, size=3, observed=3)])


@part("joint", corner="rounding")
def test_tiny_joint(solution, draw):
    """A tiny joint probability is not rounded."""
    solution.joint.agrees_on(draw(rare_events, 1, digits=12, hidden=False), **RELATIVE)


@part("marginal")
def test_one_hidden_variable(solution, draw):
    """A marginal sums over every value of a hidden variable."""
    cases = draw(observation, 5, size=2, observed=1)
    solution.marginal.agrees_on(cases + draw(observation, 4, size=2, observed=1, wide=1))


@part("marginal")
def test_several_hidden_variables(solution, draw):
    """A marginal sums over every combination of hidden values: P(s, w) is 0.2781."""
    cases = draw(observation, 5, size=3, observed=2) + draw(
        observation, 2, size=3, observed=1, wide=2
    )
    solution.marginal.agrees_on([(SPRINKLER, {"S": True, "W": True}), *cases])


@part("marginal", corner="rounding")
def test_tiny_marginal(solution, draw):
    """A tiny marginal probability is not rounded."""
    solution.marginal.agrees_on(draw(rare_events, 1, digits=7, hidden=True), **RELATIVE)


@part("marginal", corner="no evidence")
def test_nothing_observed(solution, draw):
    """With no evidence the marginal is 1."""
    solution.marginal.agrees_on(draw(observation, 3, size=2, observed=0))


@part("marginal", corner=True)
def test_nothing_hidden(solution, draw):
    """With every variable observed the marginal is the joint."""
    solution.marginal.agrees_on(draw(observation, 2, size=2, observed=2))


@part("query")
def test_from_effect_to_cause(solution, draw):
    """Evidence about an effect changes the distribution of its cause."""
    cases = draw(question, 3, size=2, observed=1) + draw(question, 3, size=3, observed=1)
    solution.query.agrees_on(cases + draw(question, 3, size=3, observed=1, wide=2))


@part("query")
def test_sprinkler_queries(solution, draw):
    """A query uses all the evidence: P(c | s, w) is 18/103, and P(r | s, w) is 33/103."""
    cases = [(SPRINKLER, variable, {"S": True, "W": True}) for variable in "CR"]
    solution.query.agrees_on(cases + draw(question, 2, size=4, observed=2))


@part("query", corner="no evidence")
def test_no_evidence(solution, draw):
    """With no evidence a query gives the variable's prior distribution."""
    solution.query.agrees_on(draw(question, 2, size=2, observed=0))


@part("query", convention=True)
def test_impossible_value(solution, draw):
    """A value that the evidence rules out is listed, with probability 0."""
    solution.query.agrees_on(draw(ruled_out, 3))
