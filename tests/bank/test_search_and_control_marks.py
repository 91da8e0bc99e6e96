"""In search, planning and learning to act, shortcuts earn nothing and corners cost little."""

import pytest

from grader.core.results import Submission
from grader.judge.pool import Job
from tests.support import BANK, grade_all, reference

FINITE_DIFFERENCES = """
def gradient_step(network, batch, targets, rate):
    states, actions, *_ = zip(*batch)

    def loss(name, index, nudge):
        weights = network[name].copy()
        weights[index] += nudge
        q = q_values(network | {name: weights}, np.array(states))
        return np.mean((q[range(len(batch)), actions] - targets) ** 2) / 2

    stepped = {name: weights.copy() for name, weights in network.items()}
    for name, weights in stepped.items():
        for index in np.ndindex(weights.shape):
            weights[index] -= rate * (loss(name, index, 1e-5) - loss(name, index, -1e-5)) / 2e-5
    return stepped

del train  # it would take seconds
"""
MANY_SWEEPS = """
def evaluate_exactly(mdp, policy, gamma):
    return evaluate_iteratively(mdp, policy, gamma, 150)
"""
GREEDY_FOR_A_STAR = "\na_star = greedy_best_first\n"

# The exercise, the code that follows its reference, and the part that should earn nothing.
SHORTCUTS = {
    "finite differences": ("dqn", FINITE_DIFFERENCES, "gradient_step"),
    "many sweeps": ("bellman", MANY_SWEEPS, "evaluate_exactly"),
    "greedy for A*": ("heuristic_search", GREEDY_FOR_A_STAR, "a_star"),
}
# The exercise, a piece of its reference, what replaces it, and the least mark that is fair.
SLIPS = {
    "stale entries": ("heuristic_search", "if g > best[state]", "if False", 9),
    "late refresh": ("dqn", "count % sync == 0", "count > 1 and count % sync == 1", 9.8),
    "early refresh": ("dqn", "count % sync == 0", "(count + 1) % sync == 0", 9.8),
    "100 for infinity": ("alpha_beta", "beta: float = math.inf", "beta: float = 100", 9),
    "rounded leaves": ("alpha_beta", "evaluate(node), None", "round(evaluate(node), 2), None", 1.5),
}


@pytest.fixture(scope="module")
def results():
    sources = {name: (id_, reference(id_) + code) for name, (id_, code, _) in SHORTCUTS.items()}
    for name, (id_, old, new, _) in SLIPS.items():
        sources[name] = id_, reference(id_).replace(old, new)
    jobs = [
        (name, Job(BANK.exercise(id_), Submission(source.encode()), b"search and control"))
        for name, (id_, source) in sources.items()
    ]
    return dict(grade_all(jobs, workers=1))


@pytest.mark.parametrize("name", SHORTCUTS)
def test_a_shortcut_earns_nothing_for_its_part(results, name):
    (part,) = [part for part in results[name]["parts"] if part["name"] == SHORTCUTS[name][-1]]
    assert (part["verdict"], part["score"]) == ("wrong", 0)


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_noticed_and_fairly_priced(results, name):
    assert SLIPS[name][-1] <= results[name]["score"] < 10
