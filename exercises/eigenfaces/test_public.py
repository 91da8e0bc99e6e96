import numpy as np

from exercises.shared.datasets import cloud, scatter
from exercises.shared.learning import either_sign, off_the_boundary
from grader.testing import close_to, part

FACES = np.array([[4.0, 4, 1, 1], [1, 1, 2, 0], [1, 1, 0, 2]])
MEAN = np.array([2.0, 2, 1, 1])
BASIS = np.array([[1, 1, 0, 0], [0, 0, 1, -1]]) / np.sqrt(2)
NEW = np.array([[1.0, 2, 2, 1]])
CODE = np.array([[-1, 1]]) / np.sqrt(2)


def album(rng, n=4, d=6):
    return cloud(rng, n, d), int(rng.integers(1, n))


def coding(rng, m=3, k=2, back=False):
    """Faces of four pixels or their codes, a mean, and a basis whose entries are ±1/2."""
    basis = rng.permutation(np.eye(4) - 0.5)[:k] * rng.choice([1, -1], 4)
    return scatter(rng, m, k if back else 4), scatter(rng, 4), basis


def line_up(rng, reference, n=4, d=5, new=5):
    faces, k = cloud(rng, n, d), int(rng.integers(1, 3))
    names = [f"person {number}" for number in rng.permutation(n)]
    while True:
        unseen = (faces[rng.integers(n, size=new)] + scatter(rng, new, d)).round(2)
        clear = off_the_boundary(lambda rows: reference.recognise(faces, names, rows, k), unseen)
        if clear.any():
            return faces, names, unseen[clear], k


@part("gram_matrix")
def test_gram_matrices(solution, draw):
    """The worked example, then random pictures."""
    assert solution.gram_matrix(FACES) == [[8, -4, -4], [-4, 4, 0], [-4, 0, 4]]
    solution.gram_matrix.agrees_on([(faces,) for faces, _ in draw(album, 3)], abs=1e-3)


@part("eigenfaces")
def test_small_pictures(solution, draw):
    """The worked example, then random pictures. Either sign of an eigenface passes."""
    answer = either_sign(solution.eigenfaces(FACES, 2))
    assert answer == close_to(either_sign(BASIS), abs=1e-4), "Neither sign makes these agree."
    solution.eigenfaces.agrees_on(draw(album, 4), view=either_sign, abs=1e-3)


@part("eigenfaces")
def test_large_pictures(solution):
    """A black and a white picture of 128×128 pixels: 16,384 features are too many for AᵀA."""
    faces = np.repeat([[0.0], [1.0]], 128 * 128, axis=1)
    answer = either_sign(solution.eigenfaces(faces, 1))
    assert answer == close_to(faces[1:] / 128, abs=1e-4), "Every pixel should weigh the same."


@part("reconstruct")
def test_codes(solution, draw):
    """The worked example's code, then random faces."""
    assert solution.encode(NEW, MEAN, BASIS) == CODE
    solution.encode.agrees_on(draw(coding, 3), abs=1e-5)


@part("reconstruct")
def test_rebuilt_faces(solution, draw):
    """The worked example's rebuilt face, then random codes."""
    assert solution.reconstruct(CODE, MEAN, BASIS) == [[1.5, 1.5, 1.5, 0.5]]
    solution.reconstruct.agrees_on(draw(coding, 3, back=True), abs=1e-5)


@part("recognise")
def test_names(solution, reference, draw):
    """The worked example's new face, then random pictures."""
    assert solution.recognise(FACES, ["first", "second", "third"], NEW, 2) == ["second"]
    solution.recognise.agrees_on(draw(line_up, 8, reference=reference))
