import numpy as np

from exercises.eigenfaces.test_public import album, coding, line_up
from exercises.shared.faces import portraits
from exercises.shared.learning import either_sign
from grader.testing import as_array, close_to, part


def large_pictures(rng, reference):
    while True:
        faces = portraits(rng, 4, 1, 128)[0]
        third, second, first = np.linalg.eigvalsh(reference.gram_matrix(faces))[1:]
        if first > 1.2 * second > 1.44 * third:
            return faces, np.asarray(reference.eigenfaces(faces, 2))


def named(guesses, truth):
    return sum(guess == name for guess, name in zip(guesses, truth, strict=True))


def gallery(rng, reference):
    while True:
        pictures, people = portraits(rng, 10, 7, 20)
        names = [f"person {number}" for number in people]
        order = 30 + rng.permutation(40)
        arguments, truth = (pictures[:30], names[:30], pictures[order], 8), np.take(names, order)
        if named(reference.recognise(*arguments), truth) >= 39:
            return *arguments, truth.tolist()


@part("gram_matrix")
def test_fresh_gram_matrices(solution, draw):
    """Fresh pictures."""
    solution.gram_matrix.agrees_on([(faces,) for faces, _ in draw(album, 4, n=5, d=12)], abs=1e-3)


@part("eigenfaces")
def test_fresh_eigenfaces(solution, draw):
    """Fresh small pictures."""
    solution.eigenfaces.agrees_on(draw(album, 6, n=5, d=12), view=either_sign, abs=1e-3)


@part("eigenfaces")
def test_fresh_large_pictures(solution, reference, draw):
    """Fresh faces of 128×128 pixels."""
    [(faces, expected)] = draw(large_pictures, 1, reference=reference)
    basis = as_array(np.real(solution.eigenfaces(faces, 2)), expected.shape)
    assert np.linalg.norm(basis, axis=1) == close_to([1, 1], abs=1e-3)
    assert np.abs(basis @ expected.T) == close_to(np.eye(2), abs=1e-3)


@part("reconstruct")
def test_fresh_codes(solution, draw):
    """Fresh faces and codes."""
    solution.encode.agrees_on(draw(coding, 5, m=5, k=3), abs=1e-5)
    solution.reconstruct.agrees_on(draw(coding, 5, m=5, k=3, back=True), abs=1e-5)


@part("recognise")
def test_fresh_names(solution, reference, draw):
    """Fresh small pictures, with one or two eigenfaces."""
    solution.recognise.agrees_on(draw(line_up, 6, reference=reference, n=6, d=8, new=15))


@part("recognise")
def test_held_out_faces(solution, reference, draw):
    """From three pictures each of ten people, at least 36 of 40 new pictures are named rightly."""
    [(*arguments, truth)] = draw(gallery, 1, reference=reference)
    assert named(solution.recognise(*arguments), truth) >= 36
