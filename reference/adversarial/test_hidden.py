from exercises.adversarial.test_public import (
    audit,
    ballot,
    check_black_box,
    compression,
    fragile,
    labelled,
    perturbation,
)
from grader.testing import part


@part("input_gradient")
def test_fresh_slopes(solution, draw):
    """Fresh images of both classes."""
    solution.input_gradient.agrees_on(draw(labelled, 16, size=12), abs=1e-5)


@part("fgsm")
def test_fresh_white_box(solution, draw):
    """Fresh images and step sizes."""
    solution.fgsm.agrees_on(draw(perturbation, 16, size=12))


@part("black_box")
def test_fresh_black_box(solution, reference, draw):
    """Fresh classifiers of up to 64 pixels are fooled within the limits."""
    for size, count in (12, 5), (64, 1):
        for case in draw(fragile, count, reference=reference, size=size):
            check_black_box(solution, *case)


@part("defences")
def test_fresh_compression(solution, draw):
    """Fresh images and numbers of levels."""
    solution.compress.agrees_on(draw(compression, 10, size=16))


@part("defences")
def test_fresh_votes(solution, draw):
    """Fresh images and noise."""
    solution.vote_share.agrees_on(draw(ballot, 10, size=8, copies=40))


@part("robust_accuracy")
def test_fresh_audits(solution, reference, draw):
    """Fresh sets of 8×8 images, with and without compression."""
    cases = []
    for levels in None, 2, 3, 5:
        cases += draw(audit, 2, reference=reference, levels=levels, size=64, rows=50)
    solution.robust_accuracy.agrees_on(cases)
