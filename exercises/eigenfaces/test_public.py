import numpy as np

from exercises.shared.learning import either_sign, off_the_boundary, whole
from grader.testing import as_array, close_to, part

FACES = np.array([[4.0, 4, 1, 1], [1, 1, 2, 0], [1, 1, 0, 2]])
MEAN = np.array([2.0, 2, 1, 1])
BASIS = np.array([[1, 1, 0, 0], [0, 0, 1, -1]]) / np.sqrt(2)
NEW = np.array([[1.0, 2, 2, 1]])
CODE = np.array([[-1, 1]]) / np.sqrt(2)


def album(rng, k=2, n=3):
    """Pictures of four pixels, whose n - 1 eigenvalues differ clearly."""
    while True:
        faces = whole(rng, n, 4)
        sizes = np.linalg.svd(faces - faces.mean(axis=0), compute_uv=False)[: n - 1]
        if sizes[-1] > 1 and (sizes[1:] < 0.8 * sizes[:-1]).all():
            return faces, k


def coding(rng, back=False):
    """A face of four pixels or its code, a mean, and a basis whose entries are ±1/2."""
    basis = rng.permutation(np.eye(4) - 0.5)[:2] * rng.choice([1, -1], 4)
    return whole(rng, 1, 2 if back else 4), whole(rng, 4), basis


def black_and_white(rng, count=1):
    """Copies of a code whose face has only pixels of 0 and 1, which no clipping would change."""
    _, _, basis = coding(rng)
    code = rng.choice([-2.0, -1, 1, 2], 2, replace=False)
    return np.tile(code, (count, 1)), rng.permutation([0, 0, 1, 1]) - code @ basis, basis


def line_up(rng, reference):
    """Two eigenfaces give some new face another name than three would."""
    while True:
        (faces, _), names, unseen = (
            album(rng, n=4),
            rng.permutation(["Ana", "Bo", "Cy", "Di"]).tolist(),
            whole(rng, 2, 4),
        )

        def recognise(rows, k=2, faces=faces, names=names):
            return reference.recognise(faces, names, rows, k)

        if off_the_boundary(recognise, np.vstack([unseen, faces])).all() and recognise(
            unseen
        ) != recognise(unseen, 3):
            return faces, names, unseen, 2


def is_gram_matrix(reference, may_be_divided=False):
    """The tolerance follows the size of the matrix, which may be tiny or huge."""

    def check(answer, faces):
        expected, n = np.array(reference.gram_matrix(faces)), len(faces)
        if may_be_divided:
            multiples = [expected / divisor for divisor in (1, n, n - 1)]
            matches = (G for G in multiples if answer == close_to(G, abs=1e-5 * abs(G).max()))
            expected = next(matches, expected)
        assert answer == close_to(expected, abs=1e-5 * abs(expected).max())

    return check


def without_k(albums):
    return [(faces,) for faces, _ in albums]


def lined_up(answer, expected):
    """The rows in the order of the expected ones that they are most like."""
    rows = np.atleast_2d(either_sign(answer))
    if rows.shape != expected.shape:
        return rows
    return rows[np.argsort(np.abs(rows @ expected.T).argmax(axis=1), kind="stable")]


def has_directions(reference, as_given=False):
    """The order of the rows, and the shape for k = 1, have tests of their own."""

    def check(answer, faces, k):
        expected = either_sign(reference.eigenfaces(faces, k))
        rows = either_sign(answer) if as_given else lined_up(answer, expected)
        rows = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-300)
        assert rows == close_to(expected, abs=1e-4), (
            "your eigenfaces, each scaled to length 1 and given the sign of the expected one"
        )

    return check


def has_unit_length(answer, faces, k):
    basis = as_array(np.real(answer), (k, faces.shape[1]))
    assert np.linalg.norm(basis, axis=1) == close_to([1] * k, abs=1e-4), "the length of each row"


@part("gram_matrix")
def test_dot_products(solution, reference, draw):
    """Entry (i, j) is the dot product of faces i and j, each minus the mean face."""
    cases = [(FACES,), *without_k(draw(album, 4))]
    solution.gram_matrix.satisfies(cases, is_gram_matrix(reference, may_be_divided=True))


@part("gram_matrix", convention=True)
def test_no_divisor(solution, reference, draw):
    """G is not divided by n or by n - 1."""
    cases = [(FACES,), *without_k(draw(album, 3))]
    solution.gram_matrix.satisfies(cases, is_gram_matrix(reference))


@part("eigenfaces")
def test_directions(solution, reference, draw):
    """The eigenfaces point along the k principal axes with the largest eigenvalues."""
    cases = [(FACES, 2), *draw(album, 2), *draw(album, 2, k=1), *draw(album, 6, n=4)]
    solution.eigenfaces.satisfies(cases, has_directions(reference))


@part("eigenfaces", convention=True)
def test_order(solution, reference, draw):
    """The eigenface with the largest eigenvalue comes first."""
    cases = [(FACES, 2), *draw(album, 3)]
    solution.eigenfaces.satisfies(cases, has_directions(reference, as_given=True))


@part("eigenfaces", corner="single row")
def test_one_eigenface(solution, reference, draw):
    """A single eigenface is still a row of a k×d array."""
    solution.eigenfaces.satisfies(draw(album, 3, k=1), has_directions(reference, as_given=True))


@part("eigenfaces")
def test_unit_length(solution, draw):
    """Each eigenface has length 1."""
    solution.eigenfaces.satisfies([(FACES, 2), *draw(album, 3)], has_unit_length)


@part("eigenfaces")
def test_large_pictures(solution):
    """Pictures of 128×128 pixels need no d×d matrix."""
    faces = np.repeat([[0.0], [1.0]], 128 * 128, axis=1)
    answer = np.atleast_2d(either_sign(solution.eigenfaces(faces, 1)))
    assert answer == close_to(faces[1:] / 128, abs=1e-4), (
        "the eigenface of a black and a white picture, in which all pixels are equal"
    )


@part("encode")
def test_codes(solution, draw):
    """A code says how far a face lies from the given mean along each eigenface."""
    solution.encode.agrees_on([*draw(coding, 4), (FACES, MEAN, BASIS)], view=np.squeeze, abs=1e-5)


@part("encode")
def test_worked_code(solution):
    """The worked example's new face has the code (-1, 1)/√2."""
    assert np.squeeze(solution.encode(NEW, MEAN, BASIS)) == CODE[0]


@part("encode", corner="single row")
def test_shape_of_codes(solution, draw):
    """The codes are m×k even for one face or one eigenface."""
    solution.encode.agrees_on([*draw(coding, 2), (FACES, MEAN, BASIS[:1])], abs=1e-5)


@part("reconstruct")
def test_rebuilt_faces(solution, draw):
    """A reconstructed face is the mean face plus the eigenfaces, weighted by the code."""
    two_faces = np.eye(2), np.array([0.0, 0, 1]), np.array([[0.0, 1, 0], [0, 0, -1]])
    cases = [*draw(black_and_white, 4), two_faces, *draw(black_and_white, 1, count=3)]
    solution.reconstruct.agrees_on(cases, view=np.squeeze, abs=1e-5)


@part("reconstruct", corner="single row")
def test_one_face(solution, draw):
    """A single reconstructed face is still a row of an m×d array."""
    solution.reconstruct.agrees_on(draw(black_and_white, 3), abs=1e-5)


@part("reconstruct", convention=True)
def test_raw_pixels(solution, draw):
    """Pixels are neither clipped nor rounded."""
    bright = np.array([[300.0]]), np.array([0.5, 0.5]), np.array([[1.0, 0]])
    cases = [(CODE, MEAN, BASIS), bright, *draw(coding, 4, back=True)]
    solution.reconstruct.agrees_on(cases, view=np.squeeze, abs=1e-5)


@part("recognise")
def test_worked_name(solution):
    """The worked example's new face is nearest to the second known face."""
    names, unseen = ["first", "second", "third"], np.vstack([NEW, FACES[0]])
    assert solution.recognise(FACES, names, unseen, 2) == ["second", "first"]


@part("recognise")
def test_nearest_code(solution, reference, draw):
    """A new face gets the name of the known face whose code of k numbers is nearest."""
    solution.recognise.agrees_on(draw(line_up, 10, reference=reference))


@part("recognise", corner=True)
def test_repeated_names(solution):
    """Several known faces may have the same name."""
    unseen = np.array([[4.0, 4, 2, 0], [1, 1, 0, 2]])
    cases = [(FACES, names, unseen, 2) for names in (["Ana", "Bo", "Ana"], ["Bo", "Ana", "Bo"])]
    solution.recognise.agrees_on(cases)
