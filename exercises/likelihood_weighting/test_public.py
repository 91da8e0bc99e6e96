import numpy as np

from exercises.shared import networks
from exercises.shared.networks import SPRINKLER, fixed_evidence_problem, sprinkler_state
from grader.testing import part

CLOUDY_AND_WET = {"C": True, "W": True}
# Tiny weights are compared by their ratio.
RELATIVE = {"rel": 1e-4, "abs": 0}


def given_sample(rng, size, values):
    """The evidence has these values. The last variable, which has parents, is part of it."""
    network = networks.random_network(rng, size)
    *earlier, last = network
    names = [last, *networks.some(rng, earlier, len(values))]
    evidence = dict(zip(names, values, strict=False))
    return network, networks.random_state(rng, list(network)) | evidence, evidence


def one_row(rng, size, observed):
    network, _, evidence, draws = fixed_evidence_problem(rng, size, observed, rows=1)
    return network, evidence, draws[0].tolist()


def observed_parent(rng, value):
    """A draw of 0.55 would give A the other value, and tells B's two rows apart."""
    a = int(rng.integers(2, 6) if value else rng.integers(6, 9)) / 10
    low, high = (rng.integers([1, 6], [5, 10]) / 10).tolist()
    network = {"A": ([], {(): a}), "B": (["A"], {(True,): high, (False,): low})}
    return network, {"A": value}, [0.55, 0.55]


def weighted_samples(rng, count, scale=10):
    """The weights all differ. The variable is true in at least two samples, and false in one."""
    asked, other = networks.some(rng, list("AB"), 2)
    while True:
        weights = (1 + rng.permutation(max(9, count))[:count]).tolist()
        values = (rng.permutation(count) <= count // 2).tolist()
        share = np.average(values, weights=weights)
        if abs(share - np.mean(values)) > 0.01 and share != 0.5 and sum(weights) != scale:
            samples = [dict(sorted([(asked, value), (other, not value)])) for value in values]
            return list(zip(samples, [weight / scale for weight in weights], strict=True)), asked


def run(rng, reference, **sizes):
    """The weights differ from sample to sample, and none is 0 or tiny."""
    while True:
        case = network, query, evidence, _ = fixed_evidence_problem(rng, **sizes)
        if any(query in network[name][0] for name in evidence):
            estimate, mean_weight = reference.likelihood_weighting(*case)
            if 0.05 < estimate < 0.95 and mean_weight > 0.001:
                return case


def two_rows(rng, if_true, if_false):
    """A is true in one sample and false in the other, and they have these weights."""
    a = int(rng.integers(1, 10)) / 10
    network = {"A": ([], {(): a}), "B": (["A"], {(True,): if_true, (False,): if_false})}
    return network, "A", {"B": True}, np.array([[0.05, 0.5], [0.95, 0.5]])


@part("sample_weight")
def test_true_evidence(solution, draw):
    """The parents' values in the sample pick the row of an evidence variable's table."""
    cases = draw(given_sample, 3, size=2, values=[True])
    solution.sample_weight.agrees_on(cases + draw(given_sample, 6, size=3, values=[True, True]))


@part("sample_weight")
def test_worked_weights(solution):
    """Only the evidence variables give a factor: the worked example's sample has weight 0.45."""
    for s, r, weight in [(False, True, 0.45), (True, True, 0.495)]:
        sample = sprinkler_state(True, s, r, True)
        assert solution.sample_weight(SPRINKLER, sample, CLOUDY_AND_WET) == weight


@part("sample_weight")
def test_false_evidence(solution, draw):
    """A variable observed to be False gives the probability of False."""
    cases = draw(given_sample, 3, size=2, values=[False])
    solution.sample_weight.agrees_on(cases + draw(given_sample, 2, size=3, values=[True, False]))


@part("sample_weight", corner=True)
def test_no_evidence(solution, draw):
    """With no evidence the weight is 1."""
    solution.sample_weight.agrees_on(draw(given_sample, 3, size=2, values=[]))


@part("sample_weight", corner=True)
def test_unlikely_evidence(solution):
    """Evidence of probability 0, or nearly 0, gives exactly that weight."""
    cases = [({"A": ([], {(): p})}, {"A": True}, {"A": True}) for p in (0.0, 3e-14)]
    solution.sample_weight.agrees_on(cases, **RELATIVE)


@part("weighted_sample")
def test_fixed_evidence(solution, draw):
    """An evidence variable ignores its draw, and its children use the observed value."""
    cases = draw(observed_parent, 3, value=True) + draw(observed_parent, 3, value=False)
    solution.weighted_sample.agrees_on(cases)


@part("weighted_sample")
def test_worked_sample(solution):
    """Draws of 0.2 for S and 0.71 for R give (c, ¬s, r, w), of weight 0.45."""
    answer = solution.weighted_sample(SPRINKLER, CLOUDY_AND_WET, [0.95, 0.2, 0.71, 0.95])
    assert answer == (sprinkler_state(True, False, True, True), 0.45)


@part("weighted_sample")
def test_own_draws(solution, draw):
    """Every variable that is not evidence is decided by its draw."""
    solution.weighted_sample.agrees_on(draw(one_row, 12, size=3, observed=1))


@part("weighted_sample", convention=True)
def test_unused_draw(solution, draw):
    """The draw at the position of an evidence variable is not used for another variable."""
    for value in (True, False):
        solution.weighted_sample.agrees_on(draw(networks.evidence_first, 2, value=value))


@part("weighted_sample", convention=True)
def test_draw_equal_to_probability(solution):
    """A draw that equals the probability gives False."""
    tables = [{"A": ([], {(): p}), "B": ([], {(): 0.2})} for p in (0.5, 0.25, 0.0)]
    cases = [(network, {"B": True}, [network["A"][1][()]] * 2) for network in tables]
    solution.weighted_sample.agrees_on(cases)


@part("weighted_frequency")
def test_weighted_share(solution, draw):
    """Both the numerator and the denominator are sums of weights."""
    solution.weighted_frequency.agrees_on(draw(weighted_samples, 6, count=3))


@part("weighted_frequency", convention="no weight")
def test_no_weight(solution):
    """When every weight is 0 the frequency is None."""
    true, false = ({"A": True}, 0.0), ({"A": False}, 0.0)
    solution.weighted_frequency.agrees_on([([true], "A"), ([false], "A"), ([true, false], "A")])


@part("weighted_frequency", corner=True)
def test_tiny_weights(solution, draw):
    """Tiny weights give the same answer as large weights in the same ratio."""
    solution.weighted_frequency.agrees_on(draw(weighted_samples, 2, count=3, scale=1e20))


@part("weighted_frequency", corner=True)
def test_never_true(solution):
    """A variable that is true only in samples of weight 0 has frequency 0."""
    assert solution.weighted_frequency([({"A": False}, 0.5), ({"A": True}, 0.0)], "A") == 0


@part("likelihood_weighting")
def test_small_runs(solution, reference, draw):
    """The estimates are the weighted frequency of the query, and the mean weight."""
    cases = draw(run, 4, reference=reference, size=2, observed=1, rows=3)
    cases += draw(run, 4, reference=reference, size=3, observed=2, rows=6)
    solution.likelihood_weighting.agrees_on(cases)


@part("likelihood_weighting", corner=True)
def test_worked_estimates(solution, draw):
    """Samples of weight 0, or nearly 0, count in the mean weight."""
    # The first column is spread evenly too, so that shifted draws give the same estimates.
    worked = SPRINKLER, "R", CLOUDY_AND_WET, networks.even_draws(10, 10, 5, 1)
    cases = draw(two_rows, 2, if_true=0.0, if_false=0.4)
    cases += draw(two_rows, 1, if_true=0.6, if_false=0.0)
    cases += draw(two_rows, 1, if_true=3e-14, if_false=1e-14)
    solution.likelihood_weighting.agrees_on([worked, *cases], **RELATIVE)


@part("likelihood_weighting", corner="no weight")
def test_impossible_evidence(solution, draw):
    """Impossible evidence gives (None, 0.0)."""
    solution.likelihood_weighting.agrees_on(draw(two_rows, 2, if_true=0.0, if_false=0.0))
