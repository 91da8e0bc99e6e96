"""The references that work on Bayesian networks, against pyAgrum and NetworkX."""

from itertools import product

import networkx as nx
import numpy as np
import pyagrum
import pytest

from exercises.causal.test_public import confounded, trial
from exercises.d_separation.test_public import dag
from exercises.enumeration.test_public import question
from exercises.shared import networks
from reference.bayes_diagnosis import solution as bayes_diagnosis
from reference.causal import solution as causal
from reference.d_separation import solution as d_separation
from reference.enumeration import solution as enumeration
from reference.gibbs import solution as gibbs
from reference.likelihood_weighting import solution as likelihood_weighting
from reference.sampling import solution as sampling


def agrum(network):
    """A discrete network as pyAgrum's, with each value's `str` as its label."""
    model = pyagrum.BayesNet()
    for name, (parents, table) in network.items():
        labels = [str(value) for value in next(iter(table.values()))]
        model.add(pyagrum.LabelizedVariable(name, name, labels))
        for parent in parents:
            model.addArc(parent, name)
        for key, row in table.items():
            model.cpt(name)[dict(zip(parents, map(str, key), strict=True))] = list(row.values())
    return model


def infer(network, evidence):
    engine = pyagrum.LazyPropagation(agrum(network))
    engine.setNumberOfThreads(1)
    engine.setEvidence({name: str(value) for name, value in evidence.items()})
    engine.makeInference()
    return engine


def exact(network, query, evidence):
    """P(query is true | evidence) and P(evidence), in a Boolean network."""
    engine = infer(networks.as_discrete(network), evidence)
    return engine.posterior(query)[0], engine.evidenceProbability()


@pytest.mark.parametrize("seed", range(5))
def test_bayes_diagnosis(seed):
    prior, *rates = np.random.default_rng(seed).uniform(0.01, 0.99, 5).round(3).tolist()
    test, symptom = rates[:2], rates[2:]
    network = {"D": ([], {(): prior})}
    for name, (ill, healthy) in {"T": test, "S": symptom}.items():
        network[name] = ["D"], {(True,): ill, (False,): healthy}
    for t, s in product([True, False, None], repeat=2):
        seen = {name: value for name, value in {"T": t, "S": s}.items() if value is not None}
        posterior, evidence = exact(network, "D", seen)
        assert bayes_diagnosis.posterior(prior, test, symptom, t, s) == pytest.approx(posterior)
        assert bayes_diagnosis.evidence(prior, test, symptom, t, s) == pytest.approx(evidence)
        joint = bayes_diagnosis.joint(prior, test, symptom, False, t, s)
        assert joint == pytest.approx((1 - posterior) * evidence)


@pytest.mark.parametrize("seed", range(6))
def test_d_separation(seed):
    rng = np.random.default_rng(seed)
    (graph,) = dag(rng, 10)
    oracle = nx.DiGraph(graph).reverse()
    moral = {node: set(joined) for node, joined in nx.moral_graph(oracle).adjacency()}
    assert d_separation.moral_graph(graph) == moral
    for _ in range(20):
        x, y, other, *rest = networks.some(rng, list(graph), rng.integers(3, 9))
        observed = set(rest)
        expected = nx.is_d_separator(oracle, {x, other}, {y}, observed)
        assert d_separation.d_separated(graph, {x, other}, {y}, observed) == expected
        paths = nx.all_simple_paths(oracle.to_undirected(), x, y)
        blocked = all(d_separation.is_blocked(graph, path, observed) for path in paths)
        assert blocked == nx.is_d_separator(oracle, {x}, {y}, observed)


@pytest.mark.parametrize("seed", range(8))
def test_enumeration(seed):
    network, variable, evidence = question(np.random.default_rng(seed), 8, observed=3, wide=3)
    engine = infer(network, evidence)
    posterior = enumeration.query(network, variable, evidence)
    assert list(posterior.values()) == pytest.approx(engine.posterior(variable).tolist())
    assert enumeration.marginal(network, evidence) == pytest.approx(engine.evidenceProbability())
    assert enumeration.free_parameters(network) == agrum(network).dim()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "sampler", [sampling.rejection_sampling, likelihood_weighting.likelihood_weighting]
)
def test_independent_samplers(sampler, seed):
    rng = np.random.default_rng(seed)
    problem = networks.random_question(rng, 5, observed=2)
    assert sampler(*problem, rng.random((15_000, 5))) == pytest.approx(exact(*problem), abs=0.03)


@pytest.mark.parametrize("seed", range(3))
def test_gibbs(seed):
    rng = np.random.default_rng(seed)
    network, query, evidence = networks.random_question(rng, 5, observed=2)
    start = networks.random_state(rng, list(network)) | evidence
    for name in network:
        others = {other: value for other, value in start.items() if other != name}
        expected, _ = exact(network, name, others)
        assert gibbs.blanket_conditional(network, name, start) == pytest.approx(expected)
    estimate = gibbs.gibbs(network, query, evidence, start, rng.random((4000, 5)), 100)
    assert estimate == pytest.approx(exact(network, query, evidence)[0], abs=0.03)


@pytest.mark.parametrize("seed", range(5))
def test_causal_effect_and_adjustment(seed):
    network, treatment, outcome = confounded(np.random.default_rng(seed), 6)
    model = pyagrum.CausalModel(agrum(networks.as_discrete(network)))
    _, impact, _ = pyagrum.causalImpact(model, on=outcome, doing=treatment)
    expected = [impact[{treatment: value, outcome: "True"}] for value in ("True", "False")]
    effect = causal.causal_effect(network, treatment, outcome)
    assert effect == pytest.approx(expected[0] - expected[1])

    # A treatment's parents always block its back doors.
    states = [dict(zip(network, row, strict=True)) for row in product([True, False], repeat=6)]
    data = [(state, round(1e12 * causal.joint(network, state))) for state in states]
    parents, _ = network[treatment]
    adjusted = [causal.adjust(data, treatment, value, outcome, parents) for value in (True, False)]
    assert adjusted == pytest.approx(expected)


@pytest.mark.parametrize("kind", ["reversed", "mixed", "plain", "balanced"])
def test_simpsons_paradox_is_found_where_it_was_built(kind):
    rng = np.random.default_rng(0)
    for groups, arm, _ in product([2, 3], [True, False], range(25)):
        case = trial(rng, groups, kind, arm, exception=rng.integers(groups))
        assert causal.is_simpson(*case) == (kind == "reversed")
