import numpy as np

from exercises.em.test_public import LOOSELY
from grader.testing import part
from reference.em import solution as em


def shares(rng, *shape):
    weights = rng.uniform(0.1, 1, shape)
    return weights / weights.sum(axis=-1, keepdims=True)


def trials(rng, n, tosses):
    """One trial has no heads, and one has nothing else."""
    return rng.permutation([0, tosses, *rng.integers(tosses + 1, size=n - 2)]), tosses


def coins(rng, n, k, tosses):
    return *trials(rng, n, tosses), shares(rng, k), rng.uniform(0.3, 0.7, k)


def shared_trials(rng, n, k, tosses):
    return *trials(rng, n, tosses), shares(rng, n, k)


def gaussians(rng, n, k, scale=1.0):
    """Every point is within four standard deviations of every mean."""
    x, means = rng.uniform(-2, 2, n) * scale, rng.uniform(-2, 2, k) * scale
    return x, shares(rng, k), means, rng.uniform(1.2, 4, k) * scale**2


def shared_points(rng, n, k, scale=1.0):
    return rng.permutation(np.linspace(1, 5, n) + rng.normal(0, 0.2, n)) * scale, shares(rng, n, k)


def of_all_shapes(draw, make, **extremes):
    """`extremes` names one option, and gives its usual, small and large value."""
    [(option, (usual, small, large))] = extremes.items()
    shapes = [(8, 2, usual), (4, 4, small), (3, 5, usual), (150, 3, large)]
    return [c for n, k, value in shapes for c in draw(make, 1, n=n, k=k, **{option: value})]


def with_outlier(rng, side):
    """The variances differ, so that one component clearly owns the far point."""
    x, weights, means, _ = gaussians(rng, n=5, k=3)
    x[rng.integers(5)] = side * rng.uniform(150, 200)
    return x, weights, means, rng.permutation([2.0, 3.0, 5.0])


def outliers(draw):
    return draw(with_outlier, 2, side=1) + draw(with_outlier, 2, side=-1)


def narrow_components(rng):
    """One component has a single point, and one has two that are nearly equal."""
    x = np.array([0, 3, 3.02, 6, 8]) + rng.normal()
    return x, np.eye(3)[rng.permutation(3)[[0, 1, 1, 2, 2]]]


def clusters(rng, n, k):
    """Points around k centres, and a rough start with one component near each."""
    centres = rng.permutation(4.0 * np.arange(k) - 4 + rng.uniform(-0.5, 0.5, k))
    labels = rng.permutation(np.arange(n) % (k + 1) % k)
    x = rng.normal(centres[labels], rng.uniform(0.6, 1.2, k)[labels])
    return x, shares(rng, k), centres + rng.uniform(-1, 1, k), rng.uniform(3, 6, k)


def unfinished(rng, n, k, iterations):
    """The mixture is still moving in the last iteration, and no variance is near the floor."""
    while True:
        x, *start = gaussians(rng, n, k) if iterations > 10 else clusters(rng, n, k)
        before = em.fit(x, *start, iterations - 1)
        after = em.fit(x, *before, 1)
        if abs(np.subtract(after, before)).max() > 2e-3 and min(after[2]) > 0.05:
            return x, *start, iterations


@part("coin_e_step")
def test_coin_shares(solution, draw):
    """A coin's responsibility is proportional to its weight times the trial's probability."""
    solution.coin_e_step.agrees_on(of_all_shapes(draw, coins, tosses=(10, 1, 30)), **LOOSELY)


@part("coin_m_step")
def test_coin_weights(solution, draw):
    """A coin's new weight is the mean of its responsibilities."""
    cases = of_all_shapes(draw, shared_trials, tosses=(10, 1, 30))
    solution.coin_m_step.agrees_on(cases, view=lambda answer: answer[0])


@part("coin_m_step")
def test_biases(solution, draw):
    """A coin's new bias is its weighted count of heads, divided by that of its tosses."""
    cases = of_all_shapes(draw, shared_trials, tosses=(10, 1, 30))
    solution.coin_m_step.agrees_on(cases, view=lambda answer: answer[1:])


@part("gaussian_e_step")
def test_gaussian_shares(solution, draw):
    """A component's responsibility is proportional to its weight times its density at the point."""
    cases = of_all_shapes(draw, gaussians, scale=(1, 0.1, 10))
    solution.gaussian_e_step.agrees_on(cases, **LOOSELY)


@part("gaussian_e_step", corner="underflow")
def test_shares_of_an_outlier(solution, draw):
    """A point at which every density rounds to 0 still has responsibilities that sum to 1."""
    solution.gaussian_e_step.agrees_on(outliers(draw), abs=1e-3)


@part("gaussian_m_step")
def test_gaussian_weights(solution, draw):
    """A component's new weight is the mean of its responsibilities."""
    cases = of_all_shapes(draw, shared_points, scale=(1, 0.1, -100))
    solution.gaussian_m_step.agrees_on(cases, view=lambda mixture: mixture[0])


@part("gaussian_m_step")
def test_means(solution, draw):
    """A component's new mean is the mean of the points, weighted by responsibility."""
    cases = of_all_shapes(draw, shared_points, scale=(1, 0.1, -100))
    solution.gaussian_m_step.agrees_on(cases, view=lambda mixture: mixture[1])


@part("gaussian_m_step")
def test_variances(solution, draw):
    """A component's new variance is measured around its new mean, weighted by responsibility."""
    cases = of_all_shapes(draw, shared_points, scale=(1, 0.1, -100))
    solution.gaussian_m_step.agrees_on(cases, view=lambda mixture: mixture[2:])


@part("gaussian_m_step", corner=True)
def test_variance_floor(solution, draw):
    """A variance below 0.001 becomes 0.001."""
    cases = draw(narrow_components, 3)
    solution.gaussian_m_step.agrees_on(cases, view=lambda mixture: mixture[2], **LOOSELY)


@part("log_likelihood")
def test_likelihoods(solution, draw):
    """The log-likelihood adds up the logarithm of the mixture's density at each point."""
    solution.log_likelihood.agrees_on(of_all_shapes(draw, gaussians, scale=(1, 0.1, 10)), abs=1e-5)


@part("log_likelihood", corner="underflow")
def test_finite_likelihood(solution, draw):
    """The log-likelihood stays finite when a point is very far from every mean."""
    solution.log_likelihood.agrees_on(outliers(draw))


@part("fit")
def test_one_iteration(solution, draw):
    """One iteration is an E step and then an M step."""
    cases = draw(unfinished, 2, n=24, k=3, iterations=1) + draw(
        unfinished, 1, n=400, k=2, iterations=1
    )
    solution.fit.agrees_on(cases, **LOOSELY)


@part("fit")
def test_iterations(solution, draw):
    """Each iteration starts from the last one's result, and all of them are run."""
    cases = draw(unfinished, 3, n=24, k=3, iterations=3) + draw(
        unfinished, 1, n=60, k=3, iterations=55
    )
    solution.fit.agrees_on(cases, rel=1e-4, abs=1e-4)


@part("fit", corner=True)
def test_no_iterations(solution, draw):
    """With 0 iterations, the mixture is returned as it was given."""
    solution.fit.agrees_on([(*case, 0) for case in draw(gaussians, 2, n=9, k=3)])
