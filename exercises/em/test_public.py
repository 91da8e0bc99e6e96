import numpy as np

from grader.testing import close_to, part

# Do and Batzoglou, Nature Biotechnology 26 (2008).
HEADS = np.array([5, 9, 8, 4, 7])
FIRST_COIN = np.array([0.449, 0.805, 0.733, 0.352, 0.647])
SHARES = np.column_stack([FIRST_COIN, 1 - FIRST_COIN]).round(3)

POINTS = np.array([0.0, 2.0, 10.0, 14.0])
MIXTURE = np.array([0.5, 0.5]), np.array([1.0, 12.0]), np.array([1.0, 4.0])
OUTLIERS = [(np.array(x), *MIXTURE) for x in ([200.0], [1.0, -150.0], [100.0, 5.0])]
LOOSELY = {"rel": 1e-5, "abs": 1e-5}


def halves(rng):
    """Two unequal shares, in tenths."""
    first = int(rng.choice([2, 3, 4, 6, 7, 8]))
    return np.array([first, 10 - first]) / 10


def coins(rng):
    return rng.permutation(5)[:2], 4, halves(rng), (1 + rng.permutation(9)[:2]) / 10


def shared_trials(rng):
    return rng.permutation(5)[:3], 4, np.array([halves(rng) for _ in range(3)])


def points(rng, n):
    return rng.permutation(7)[:n] - 3.0


def gaussians(rng, n=2):
    return points(rng, n), halves(rng), points(rng, 2), rng.permutation([2.0, 3.0, 4.0])[:2]


def shared_points(rng):
    return points(rng, 3), np.array([halves(rng) for _ in range(3)])


def lone_point(rng):
    return points(rng, 3), np.eye(2)[rng.permutation([0, 1, 1])]


def short_fit(rng, reference, iterations):
    """No variance comes near the floor."""
    while True:
        case = *gaussians(rng, n=4), iterations
        if min(reference.fit(*case)[2]) > 0.5:
            return case


@part("coin_e_step")
def test_coin_shares(solution, draw):
    """A coin's responsibility is proportional to its weight times the trial's probability."""
    solution.coin_e_step.agrees_on(draw(coins, 5), **LOOSELY)


@part("coin_e_step")
def test_worked_responsibilities(solution):
    """The worked example's first coin has responsibilities 0.45, 0.80, 0.73, 0.35 and 0.65."""
    answer = solution.coin_e_step(HEADS, 10, np.array([0.5, 0.5]), np.array([0.6, 0.5]))
    assert answer == close_to(SHARES, abs=1e-3)


@part("coin_m_step")
def test_refitted_coins(solution, draw):
    """Each coin's weight and bias are estimated from the trials and its responsibilities."""
    solution.coin_m_step.agrees_on(draw(shared_trials, 5))


@part("coin_m_step")
def test_worked_biases(solution):
    """The worked example's new biases are 0.71 and 0.58, and its new weights 0.60 and 0.40."""
    answer = solution.coin_m_step(HEADS, 10, SHARES)
    assert answer == close_to([[0.597, 0.403], [0.713, 0.581]], abs=1e-3)


@part("gaussian_e_step")
def test_gaussian_shares(solution, draw):
    """A component's responsibility is proportional to its weight times its density at the point."""
    solution.gaussian_e_step.agrees_on(draw(gaussians, 3, n=1) + draw(gaussians, 3, n=3), **LOOSELY)


@part("gaussian_e_step", corner="underflow")
def test_shares_of_an_outlier(solution):
    """A point at which every density rounds to 0 still has responsibilities that sum to 1."""
    solution.gaussian_e_step.agrees_on(OUTLIERS, **LOOSELY)


@part("gaussian_m_step")
def test_worked_mixture(solution):
    """The worked example has means 1 and 12, and variances 1 and 4."""
    assert solution.gaussian_m_step(POINTS, np.eye(2)[[0, 0, 1, 1]]) == MIXTURE


@part("gaussian_m_step")
def test_refitted_gaussians(solution, draw):
    """Each component's weight, mean and variance are estimated from its responsibilities."""
    solution.gaussian_m_step.agrees_on(draw(shared_points, 5), **LOOSELY)


@part("gaussian_m_step", corner=True)
def test_variance_floor(solution, draw):
    """A variance below 0.001 becomes 0.001."""
    nearly_equal = np.array([0.0, 0.02]), np.ones((2, 1))
    solution.gaussian_m_step.agrees_on([*draw(lone_point, 3), nearly_equal], **LOOSELY)


@part("log_likelihood")
def test_likelihoods(solution, draw):
    """The log-likelihood adds up the logarithm of the mixture's density at each point."""
    solution.log_likelihood.agrees_on(draw(gaussians, 2, n=1) + draw(gaussians, 4, n=3))


@part("log_likelihood", corner="underflow")
def test_finite_likelihood(solution):
    """The log-likelihood stays finite when a point is very far from every mean."""
    solution.log_likelihood.agrees_on(OUTLIERS)


@part("fit")
def test_one_iteration(solution, reference, draw):
    """One iteration is an E step and then an M step."""
    solution.fit.agrees_on(draw(short_fit, 3, reference=reference, iterations=1), **LOOSELY)


@part("fit")
def test_iterations(solution, reference, draw):
    """Each iteration starts from the last one's result, and all of them are run."""
    cases = draw(short_fit, 3, reference=reference, iterations=2)
    solution.fit.agrees_on(cases + draw(short_fit, 2, reference=reference, iterations=3), **LOOSELY)


@part("fit", corner=True)
def test_no_iterations(solution, draw):
    """With 0 iterations, the mixture is returned as it was given."""
    solution.fit.agrees_on([(*case, 0) for case in draw(gaussians, 3, n=3)])
