"""Naive Bayes, Hoeffding's bound and EM, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import MultinomialNB

from exercises.naive_bayes.test_public import labelling
from reference.em import solution as em
from reference.em.test_hidden import clusters, coins
from reference.hoeffding import solution as hoeffding
from reference.naive_bayes import solution as naive_bayes

pytestmark = pytest.mark.parametrize("seed", range(4))


def test_naive_bayes(seed):
    rng = np.random.default_rng(seed)
    documents, labels, new, alpha = labelling(
        rng, naive_bayes, size=20, new=15, alpha=0.5, topics=3, words=40, longest=9
    )
    new[0].append("unknown")
    counter = CountVectorizer(analyzer=list)
    oracle = MultinomialNB(alpha=alpha).fit(counter.fit_transform(documents), labels)
    counts = counter.transform(new)
    assert naive_bayes.classify(documents, labels, new, alpha) == oracle.predict(counts).tolist()

    priors = naive_bayes.class_priors(labels)
    probabilities = naive_bayes.word_probabilities(documents, labels, alpha)
    expected = zip(
        oracle.predict_joint_log_proba(counts), oracle.predict_proba(counts), strict=True
    )
    for document, (joint, shares) in zip(new, expected, strict=True):
        scores = naive_bayes.log_scores(priors, probabilities, document)
        posterior = naive_bayes.posterior(scores)
        np.testing.assert_allclose([scores[label] for label in oracle.classes_], joint)
        np.testing.assert_allclose([posterior[label] for label in oracle.classes_], shares)


def test_majority_votes(seed):
    rng = np.random.default_rng(seed)
    error, target = rng.uniform(0.3, 0.42), rng.uniform(0.005, 0.05)
    for voters in [1, 2, *rng.integers(3, 3000, size=4).tolist()]:
        exact = stats.binom.cdf(voters // 2, voters, 1 - error)
        assert hoeffding.majority_error(voters, error) == pytest.approx(exact, rel=1e-8, abs=0)
        assert exact <= hoeffding.majority_bound(voters, error) < 1
    odd = np.arange(1, 400, 2)
    enough = odd[stats.binom.cdf(odd // 2, odd, 1 - error) <= target]
    assert hoeffding.voters_needed(error, target) == enough[0]


def test_sample_size_is_the_least_that_meets_a_true_bound(seed):
    epsilon, delta = np.random.default_rng(seed).uniform(0.02, 0.2, 2)
    n = hoeffding.sample_size(epsilon, delta, 7)
    bound = hoeffding.deviation_bound(n, epsilon, 7)
    assert bound <= delta < hoeffding.deviation_bound(n - 1, epsilon, 7)
    assert 7 * 2 * stats.binom.cdf(n * (0.5 - epsilon), n, 0.5) <= bound


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_gaussian_mixture(seed):
    x, weights, means, variances = clusters(np.random.default_rng(seed), n=120, k=3)
    oracle = GaussianMixture(
        3,
        covariance_type="spherical",
        tol=0,
        reg_covar=0,
        max_iter=6,
        init_params="random",
        weights_init=weights,
        means_init=means[:, None],
        precisions_init=1 / variances,
    ).fit(x[:, None])
    mixture = em.fit(x, weights, means, variances, 6)
    np.testing.assert_allclose(mixture, [oracle.weights_, oracle.means_[:, 0], oracle.covariances_])
    x = np.append(x, 150)
    shares = oracle.predict_proba(x[:, None])
    np.testing.assert_allclose(em.gaussian_e_step(x, *mixture), shares, atol=1e-9)
    assert em.log_likelihood(x, *mixture) == pytest.approx(oracle.score_samples(x[:, None]).sum())


def test_coin_mixture(seed):
    heads, tosses, weights, biases = coins(np.random.default_rng(seed), n=12, k=2, tosses=14)
    joint = weights * stats.binom.pmf(heads[:, None], tosses, biases)
    shares = joint / joint.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(em.coin_e_step(heads, tosses, weights, biases), shares)

    def loss(bias, share):
        return -share @ stats.binom.logpmf(heads, tosses, bias)

    best = [optimize.minimize_scalar(loss, bounds=(0, 1), args=(share,)).x for share in shares.T]
    expected = [shares.mean(axis=0), best]
    np.testing.assert_allclose(em.coin_m_step(heads, tosses, shares), expected, atol=1e-4)
