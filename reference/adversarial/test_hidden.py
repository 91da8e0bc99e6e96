from exercises.adversarial.test_public import (
    audit,
    ballot,
    check_attacks,
    check_budget,
    check_flip,
    compression,
    fragile,
    labelled,
    perturbation,
    rescue,
    steep,
    test_clipped_perturbation,
    test_idle_pixel,
    test_image_in_range,
)
from exercises.shared.case_grid import draw_grid
from grader.testing import part

# These corner tests run here too, on numbers drawn from the secret seed.
__all__ = ["test_clipped_perturbation", "test_idle_pixel", "test_image_in_range"]


def check_gradients(solution, draw, label):
    cases = draw_grid(draw, labelled, 2, label=label, size=9, score=[-1, 1])
    solution.input_gradient.agrees_on(cases + draw(steep, 1, label=label), rel=1e-4, abs=1e-5)


@part("input_gradient")
def test_gradients_of_class_1(solution, draw):
    """For an image of class 1, the gradient is exact, even when it is very large."""
    check_gradients(solution, draw, 1)


@part("input_gradient")
def test_gradients_of_class_0(solution, draw):
    """For an image of class 0, the gradient is exact, even when it is very large."""
    check_gradients(solution, draw, 0)


@part("fgsm")
def test_perturbations_of_class_1(solution, draw):
    """For class 1, every pixel moves by epsilon in the direction that increases the loss."""
    solution.fgsm.agrees_on(draw_grid(draw, perturbation, 2, label=1, size=9, score=[-1, 1, 4]))


@part("fgsm")
def test_perturbations_of_class_0(solution, draw):
    """For class 0, every pixel moves by epsilon in the direction that increases the loss."""
    solution.fgsm.agrees_on(draw_grid(draw, perturbation, 2, label=0, size=9, score=[-4, -1, 1]))


@part("black_box")
def test_flip(solution, reference, draw):
    """The predicted class changes, and no pixel moves by more than epsilon."""
    cases = draw_grid(draw, fragile, 1, reference=reference, size=[8, 12, 40])
    check_attacks(solution, cases, check_flip)


@part("black_box")
def test_budget(solution, reference, draw):
    """The predicted class changes after at most 2 × pixels + 2 queries."""
    cases = draw_grid(draw, fragile, 1, reference=reference, size=[8, 12, 24])
    check_attacks(solution, cases, check_budget)


@part("compress")
def test_compression(solution, draw):
    """Each pixel goes to the nearest level, and 0 and 1 are levels."""
    solution.compress.agrees_on(draw_grid(draw, compression, 1, levels=[2, 3, 4, 8, 256], size=12))


@part("vote_share")
def test_votes(solution, draw):
    """The result is the fraction of noisy copies whose score is positive."""
    solution.vote_share.agrees_on(draw_grid(draw, ballot, 3, size=6, copies=[6, 41]))


@part("vote_share", corner="clipping")
def test_clipped_copies(solution, draw):
    """A noisy copy is clipped before it votes."""
    solution.vote_share.agrees_on(draw(ballot, 4, size=3, copies=15, edge=True))


@part("robust_accuracy")
def test_undefended(solution, reference, draw):
    """Each image is perturbed using its own label, and all the images count."""
    cases = draw(audit, 6, reference=reference, levels=None, size=5, rows=25)
    solution.robust_accuracy.agrees_on(cases)


@part("robust_accuracy")
def test_defended(solution, reference, draw):
    """An image is compressed after it is perturbed, and then classified."""
    cases = draw_grid(draw, audit, 3, reference=reference, levels=[2, 3, 5], size=5, rows=25)
    solution.robust_accuracy.agrees_on(cases)


@part("robust_accuracy", corner=True)
def test_rescued_image(solution, reference, draw):
    """An image that starts misclassified counts as correct if compression corrects it."""
    solution.robust_accuracy.agrees_on(draw(rescue, 4, reference=reference, size=5, rows=9))
