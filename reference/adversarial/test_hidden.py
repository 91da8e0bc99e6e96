from exercises.adversarial.test_public import (
    audit,
    ballot,
    check_budget,
    check_flip,
    check_range,
    compression,
    fragile,
    labelled,
    near_the_ends,
    perturbation,
    puzzles,
    steep,
    with_an_idle_pixel,
)
from exercises.shared.case_grid import draw_grid
from grader.testing import part


def check_slopes(solution, draw, label):
    cases = draw_grid(draw, labelled, 2, label=label, size=9, score=[-1, 1])
    solution.input_gradient.agrees_on(cases + draw(steep, 1, label=label), rel=1e-4, abs=1e-5)


@part("input_gradient")
def test_slopes_of_class_1(solution, draw):
    """For an image of class 1, the slope is exact, however large."""
    check_slopes(solution, draw, 1)


@part("input_gradient")
def test_slopes_of_class_0(solution, draw):
    """For an image of class 0, the slope is exact, however large."""
    check_slopes(solution, draw, 0)


@part("fgsm")
def test_perturbations_of_class_1(solution, draw):
    """Every pixel of an image of class 1 moves by epsilon, the way that raises its loss."""
    solution.fgsm.agrees_on(draw_grid(draw, perturbation, 2, label=1, size=9, score=[-1, 1, 4]))


@part("fgsm")
def test_perturbations_of_class_0(solution, draw):
    """Every pixel of an image of class 0 moves by epsilon, the way that raises its loss."""
    solution.fgsm.agrees_on(draw_grid(draw, perturbation, 2, label=0, size=9, score=[-4, -1, 1]))


@part("fgsm", corner=True)
def test_clipped_perturbation(solution, draw):
    """A perturbed pixel stops at 0 or 1."""
    solution.fgsm.agrees_on(draw_grid(draw, near_the_ends, 2, label=[0, 1]))


@part("fgsm", corner=True)
def test_idle_pixel(solution, draw):
    """A pixel whose slope is 0 stays as it is."""
    solution.fgsm.agrees_on(draw_grid(draw, with_an_idle_pixel, 2, label=[0, 1]))


@part("black_box")
def test_flip(solution, reference, draw):
    """The answer flips, and no pixel moves by more than epsilon."""
    cases = draw_grid(draw, fragile, 1, reference=reference, size=[8, 12, 40])
    solution.black_box.satisfies(puzzles(cases), check_flip)


@part("black_box")
def test_budget(solution, reference, draw):
    """The answer flips after at most 2 × pixels + 2 questions."""
    cases = draw_grid(draw, fragile, 1, reference=reference, size=[8, 12, 24])
    solution.black_box.satisfies(puzzles(cases), check_budget)


@part("black_box", corner=True)
def test_image_in_range(solution, reference, draw):
    """A pixel near 0 or 1 moves only as far as that end."""
    cases = draw(fragile, 3, reference=reference, size=2, edge=True)
    solution.black_box.satisfies(puzzles(cases), check_range)


@part("compress")
def test_compression(solution, draw):
    """Each pixel goes to the nearest level, and 0 and 1 are levels."""
    solution.compress.agrees_on(draw_grid(draw, compression, 1, levels=[2, 3, 4, 8, 256], size=12))


@part("vote_share")
def test_votes(solution, draw):
    """The share counts the noisy copies whose score is positive."""
    solution.vote_share.agrees_on(draw_grid(draw, ballot, 3, size=6, copies=[6, 41]))


@part("vote_share", corner=True)
def test_clipped_copies(solution, draw):
    """A noisy copy is clipped before it votes."""
    solution.vote_share.agrees_on(draw(ballot, 4, size=3, copies=15, edge=True))


@part("robust_accuracy")
def test_undefended(solution, reference, draw):
    """Each image is perturbed against its own label, and all the images count."""
    cases = draw(audit, 6, reference=reference, levels=None, size=5, rows=25)
    solution.robust_accuracy.agrees_on(cases)


@part("robust_accuracy")
def test_defended(solution, reference, draw):
    """An image is compressed after it is perturbed, and then classified."""
    cases = draw_grid(draw, audit, 3, reference=reference, levels=[2, 3, 5], size=5, rows=25)
    solution.robust_accuracy.agrees_on(cases)
