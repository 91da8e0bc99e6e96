"""The clustering and PCA references, held against scikit-learn, SciPy and NetworkX."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.cluster import DBSCAN, KMeans
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from exercises.shared.datasets import blobs, cloud, rings
from exercises.shared.faces import portraits
from exercises.shared.learning import either_sign, renumbered
from reference.dbscan import solution as dbscan
from reference.eigenfaces import solution as eigenfaces
from reference.hierarchical import solution as hierarchical
from reference.kmeans import solution as kmeans
from reference.pca import solution as pca


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def test_kmeans_matches_scikit_learn(rng):
    X = rng.normal(size=(60, 3))
    start = kmeans.kmeans_plus_plus(X, rng.random(4))
    oracle = KMeans(4, init=start, n_init=1, tol=0).fit(X)
    centres = kmeans.kmeans(X, start)
    assert_allclose(centres, oracle.cluster_centers_)
    assert_array_equal(kmeans.assign(X, centres), oracle.labels_)
    assert_allclose(kmeans.cost(X, centres), oracle.inertia_)


def test_seeding_is_proportional_to_squared_distance(rng):
    X, draws = rng.normal(size=(5, 2)), (np.arange(500) + 0.5) / 500
    second = [kmeans.kmeans_plus_plus(X, np.array([0.5, draw]))[1] for draw in draws]
    squares = cdist(X, X[2:3], "sqeuclidean").ravel()
    assert_allclose((cdist(second, X) == 0).mean(axis=0), squares / squares.sum(), atol=1 / 500)


def test_no_single_move_improves_k_median(rng):
    X = rng.normal(size=(30, 2))
    centres = kmeans.k_median(X, X[:3])
    distances = cdist(X, centres, "cityblock")
    assert_allclose(kmeans.manhattan_cost(X, centres), distances.min(axis=1).sum())
    for label, centre in enumerate(centres):
        candidates = np.vstack([centre, centre + rng.normal(0, 0.2, (50, 2))])
        costs = cdist(candidates, X[distances.argmin(axis=1) == label], "cityblock").sum(axis=1)
        assert_allclose(costs[0], costs.min())


def test_the_elbow_counts_well_separated_clusters(rng):
    X = blobs(rng, [20] * 3, apart=15)[0]
    assert kmeans.elbow(kmeans.cost_curve(X, rng.random((4, 6)))) == 3


def test_dbscan_matches_scikit_learn(rng):
    X = rings(rng, 150, 20)
    oracle = DBSCAN(eps=0.405, min_samples=4).fit(X)
    labels, core = np.array(dbscan.dbscan(X, 0.405, 4)), oracle.core_sample_indices_
    assert dbscan.core_points(X, 0.405, 4) == set(core)
    assert_array_equal(labels == -1, oracle.labels_ == -1)
    assert renumbered(labels[core]) == renumbered(oracle.labels_[core])


@pytest.mark.parametrize("method", ["single", "complete", "average"])
def test_linkage_matches_scipy(rng, method):
    X = rng.normal(size=(20, 3))
    tree = hierarchy.linkage(X, method)
    merges = hierarchical.agglomerate(squareform(pdist(X)), method)
    assert_allclose([height for _, _, height in merges], tree[:, 2])
    expected = hierarchy.fcluster(tree, 4, "maxclust")
    assert renumbered(hierarchical.cluster(X, 4, method)) == renumbered(expected)


def test_sparsest_cut_has_the_least_edge_expansion(rng):
    W = squareform(rng.random(21))
    graph = nx.from_numpy_array(W)
    sides = [side for size in (1, 2, 3) for side in combinations(graph, size)]
    least = min(nx.edge_expansion(graph, side, weight="weight") for side in sides)
    assert_allclose(hierarchical.sparsity(W, hierarchical.sparsest_cut(W)), least)


def test_pca_matches_scikit_learn(rng):
    X = cloud(rng, 30, 5)
    oracle = PCA(0.9).fit(X)
    k, rebuilt = pca.compress(X, 0.9)
    variances, axes = pca.principal_axes(X, k)
    assert_allclose(variances * 30 / 29, oracle.explained_variance_)
    assert_allclose(either_sign(axes), either_sign(oracle.components_))
    assert_allclose(pca.explained_variance(X, k), oracle.explained_variance_ratio_)
    assert_allclose(pca.project(X, oracle.mean_, oracle.components_), oracle.transform(X))
    assert_allclose(rebuilt, oracle.inverse_transform(oracle.transform(X)))


def test_eigenfaces_match_scikit_learn(rng):
    pictures, people = portraits(rng, 8, 4, 12)
    faces, names, unseen = pictures[:16], people[:16].astype(str).tolist(), pictures[16:]
    axes = PCA(3, svd_solver="full")
    oracle = make_pipeline(axes, KNeighborsClassifier(1)).fit(faces, names)
    basis = eigenfaces.eigenfaces(faces, 3)
    assert_allclose(either_sign(basis), either_sign(axes.components_), atol=1e-9)
    rebuilt = eigenfaces.reconstruct(
        eigenfaces.encode(unseen, axes.mean_, basis), axes.mean_, basis
    )
    assert_allclose(rebuilt, axes.inverse_transform(axes.transform(unseen)), atol=1e-9)
    assert_array_equal(eigenfaces.recognise(faces, names, unseen, 3), oracle.predict(unseen))
