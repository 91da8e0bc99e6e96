"""The references that work on Bayesian networks, against pyAgrum and NetworkX."""

from itertools import product

import numpy as np
import pyagrum
import pytest

from exercises.shared import networks
from reference.bayes_diagnosis import solution as bayes_diagnosis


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
