import numpy as np

from exercises.eigenfaces.test_public import has_directions, is_gram_matrix, lined_up, without_k
from exercises.shared.datasets import cloud
from exercises.shared.faces import portraits
from exercises.shared.learning import beside_the_boundary, either_sign
from grader.testing import as_array, close_to, part
from reference.eigenfaces import solution as recogniser


def needs_sorting(faces, k):
    """`np.linalg.eig` does not happen to list the k largest eigenvalues first."""
    values = np.linalg.eig(recogniser.gram_matrix(faces))[0].real
    return values[:k].min() < values[k:].max()


def album(rng, n, d, k, scale=1.0):
    while True:
        faces = cloud(rng, n, d) * scale
        if k == 1 or needs_sorting(faces, k):
            return faces, k


def albums(draw):
    cases = draw(album, 2, n=5, d=12, k=4) + draw(album, 1, n=6, d=6, k=3, scale=100)
    return cases + draw(album, 1, n=4, d=9, k=1, scale=0.01)


def large_pictures(rng):
    while True:
        faces = portraits(rng, 4, 1, 128)[0]
        third, second, first = np.linalg.eigvalsh(recogniser.gram_matrix(faces))[1:]
        if first > 1.2 * second > 1.44 * third and needs_sorting(faces, 2):
            return faces, recogniser.eigenfaces(faces, 2)


def coding(rng, m, d, k, scale, back):
    basis = np.linalg.qr(rng.normal(size=(d, k)))[0].T
    return scale * rng.normal(size=(m, k if back else d)), scale * rng.normal(size=d), basis


def codings(draw, back):
    shapes = [(5, 9, 2, 3), (1, 6, 1, 3), (3, 4, 3, 1), (14, 30, 12, 3)]
    return [
        case
        for m, d, k, scale in shapes
        for case in draw(coding, 1, m=m, d=d, k=k, scale=scale, back=back)
    ]


def black_and_white(rng, m, d, k):
    """Codes whose faces have only pixels of 0 and 1, which no clipping would change."""
    faces, mean = rng.integers(2, size=(k, d)), rng.uniform(0.1, 0.9, d)
    basis = np.linalg.qr((faces - mean).T @ rng.normal(size=(k, k)))[0].T
    return (faces[np.arange(m) % k] - mean) @ basis.T, mean, basis


def line_up(rng, k, people=8):
    """Eight known pictures, and new ones that only just go to one name or another."""
    faces = cloud(rng, 8, 9)
    names = [f"person {number % people}" for number in rng.permutation(8)]
    rows = np.vstack([faces, faces[::-1]]) + rng.normal(0, 0.5, (16, 9))
    unseen = beside_the_boundary(lambda rows: recogniser.recognise(faces, names, rows, k), rows)
    return faces, names, rng.permutation(unseen), k


@part("gram_matrix")
def test_dot_products(solution, reference, draw):
    """Entry (i, j) is the dot product of faces i and j, each minus the mean face."""
    check = is_gram_matrix(reference, may_be_divided=True)
    solution.gram_matrix.satisfies(without_k(albums(draw)), check)


@part("gram_matrix", convention=True)
def test_no_divisor(solution, reference, draw):
    """G is not divided by n or by n - 1."""
    solution.gram_matrix.satisfies(without_k(albums(draw)), is_gram_matrix(reference))


@part("eigenfaces")
def test_directions(solution, reference, draw):
    """The eigenfaces point along the k principal axes with the largest eigenvalues."""
    solution.eigenfaces.satisfies(albums(draw), has_directions(reference))


@part("eigenfaces")
def test_unit_length(solution, reference, draw):
    """Each eigenface is a principal axis that is scaled to length 1."""

    # Whole answers are compared, since any row of the identity matrix has length 1 too.
    def check(answer, faces, k):
        expected = either_sign(reference.eigenfaces(faces, k))
        assert lined_up(answer, expected) == close_to(expected, abs=1e-4)

    solution.eigenfaces.satisfies(albums(draw), check)


@part("eigenfaces", convention=True)
def test_order(solution, reference, draw):
    """The eigenface with the largest eigenvalue comes first."""
    cases = draw(album, 3, n=6, d=8, k=3)
    solution.eigenfaces.satisfies(cases, has_directions(reference, as_given=True))


@part("eigenfaces", corner="single row")
def test_one_eigenface(solution, reference, draw):
    """A single eigenface is still a row of a k×d array."""
    cases = draw(album, 3, n=4, d=9, k=1)
    solution.eigenfaces.satisfies(cases, has_directions(reference, as_given=True))


@part("eigenfaces")
def test_large_pictures(solution, draw):
    """Pictures of 128×128 pixels need no d×d matrix."""
    [(faces, expected)] = draw(large_pictures, 1)
    basis = as_array(np.real(lined_up(solution.eigenfaces(faces, 2), expected)), expected.shape)
    lengths = np.maximum(np.linalg.norm(basis, axis=1, keepdims=True), 1e-300)
    assert np.abs(basis / lengths @ expected.T) == close_to(np.eye(2), abs=1e-3)


@part("encode")
def test_codes(solution, draw):
    """A code says how far a face lies from the given mean along each eigenface."""
    solution.encode.agrees_on(codings(draw, back=False), view=np.squeeze, abs=1e-5)


@part("encode", corner="single row")
def test_shape_of_codes(solution, draw):
    """The codes are m×k even for one face or one eigenface."""
    shapes = [(1, 3), (4, 1), (1, 1)]
    cases = [draw(coding, 1, m=m, d=6, k=k, scale=3, back=False)[0] for m, k in shapes]
    solution.encode.agrees_on(cases, abs=1e-5)


@part("reconstruct")
def test_rebuilt_faces(solution, draw):
    """A reconstructed face is the mean face plus the eigenfaces, weighted by the code."""
    shapes = [(5, 9, 2), (1, 6, 1), (3, 4, 3), (14, 30, 12)]
    cases = [draw(black_and_white, 1, m=m, d=d, k=k)[0] for m, d, k in shapes]
    solution.reconstruct.agrees_on(cases, view=np.squeeze, abs=1e-5)


@part("reconstruct", corner="single row")
def test_one_face(solution, draw):
    """A single reconstructed face is still a row of an m×d array."""
    solution.reconstruct.agrees_on(draw(black_and_white, 3, m=1, d=6, k=2), abs=1e-5)


@part("reconstruct", convention=True)
def test_raw_pixels(solution, draw):
    """Pixels are neither clipped nor rounded."""
    bright = draw(coding, 1, m=3, d=9, k=2, scale=1000, back=True)
    solution.reconstruct.agrees_on(codings(draw, back=True) + bright, view=np.squeeze, abs=1e-5)


@part("recognise")
def test_nearest_code(solution, draw):
    """A new face gets the name of the known face whose code of k numbers is nearest."""
    solution.recognise.agrees_on([case for k in (2, 3, 4, 5) for case in draw(line_up, 1, k=k)])


@part("recognise", corner=True)
def test_repeated_names(solution, draw):
    """Several known faces may have the same name."""
    solution.recognise.agrees_on(draw(line_up, 2, k=3, people=4))
