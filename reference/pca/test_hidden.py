import numpy as np

from exercises.pca.test_public import data, data_and_k, data_and_share, frame, up_to_sign
from exercises.shared.datasets import scatter
from grader.testing import as_array, part


def noisy_signal(rng):
    """A few equally strong factors spread over 30 features: with noise, without, and how many."""
    factors = int(rng.integers(3, 7))
    scores, axes = (np.linalg.qr(rng.normal(size=(size, factors)))[0] for size in (200, 30))
    clean = 60 * scores @ axes.T + scatter(rng, 30)
    return (clean + rng.normal(0, 0.3, clean.shape)).round(2), clean, factors


@part("covariance")
def test_fresh_covariances(solution, draw):
    """Fresh data, with more rows than features and with fewer."""
    solution.covariance.agrees_on(draw(data, 3, n=20, d=4) + draw(data, 2, n=3, d=5), abs=1e-4)


@part("principal_axes")
def test_fresh_axes(solution, draw):
    """Fresh data with five features."""
    solution.principal_axes.agrees_on(draw(data_and_k, 8, n=30, d=5), view=up_to_sign, abs=1e-3)


@part("project")
def test_fresh_projections(solution, draw):
    """Fresh axes, there and back."""
    solution.project.agrees_on(draw(frame, 5, n=6, d=4, k=3), abs=1e-5)
    solution.reconstruct.agrees_on(draw(frame, 5, n=6, d=4, k=3, back=True), abs=1e-5)


@part("explained_variance")
def test_fresh_shares(solution, draw):
    """Fresh data with five features."""
    solution.explained_variance.agrees_on(draw(data_and_k, 10, n=20, d=5), abs=1e-5)


@part("compress")
def test_fresh_compression(solution, reference, draw):
    """Fresh data and shares."""
    solution.compress.agrees_on(draw(data_and_share, 8, reference=reference, n=15, d=5), abs=1e-3)


@part("compress")
def test_removes_noise(solution, draw):
    """In 200 rows of 30 features, it counts the hidden factors and removes most of the noise."""
    for X, clean, factors in draw(noisy_signal, 2):
        k, rebuilt = solution.compress(X, 0.9)
        assert k == factors
        assert np.mean((as_array(rebuilt, X.shape) - clean) ** 2) < 0.4 * np.mean((X - clean) ** 2)
