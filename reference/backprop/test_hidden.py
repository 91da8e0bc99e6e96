import numpy as np

from exercises.backprop.test_public import (
    FAINT,
    batches,
    faint,
    first_layer,
    lesson,
    network,
    scored,
)
from grader.testing import as_array, part

RATE, STEPS = 0.5, 120


def accuracy(reference, layers, x, labels):
    return float(np.mean(np.argmax(reference.forward(layers, x), axis=1) == labels))


def noisy_xor(rng, reference):
    """Clouds and a start from which plain gradient descent does well."""
    while True:
        corners = rng.choice([-1, 1], size=(160, 2))
        x = corners + rng.normal(0, 0.3, corners.shape)
        labels = (corners[:, 0] != corners[:, 1]).astype(int)
        seen, unseen = (network(rng, [2, 6, 2]), x[:60], labels[:60]), (x[60:], labels[60:])
        if accuracy(reference, reference.train(*seen, RATE, STEPS), *unseen) >= 0.97:
            return seen, unseen


@part("forward")
def test_fresh_logits(solution, draw):
    """Fresh networks of up to three layers."""
    solution.forward.agrees_on([case[:2] for case in batches(draw, 3, widest=6)], abs=1e-5)


@part("cross_entropy")
def test_fresh_losses(solution, draw):
    """Fresh logits, some in the thousands."""
    solution.cross_entropy.agrees_on(
        draw(scored, 6) + draw(scored, 6, scale=2000), rel=1e-4, abs=1e-3
    )


@part("gradients")
def test_fresh_gradients(solution, draw):
    """Fresh networks of up to three layers, some with slopes near 1e-20."""
    solution.gradients.agrees_on(batches(draw, 3, widest=6), abs=1e-5)
    cases = draw(faint, 2, depth=2) + draw(faint, 2, depth=3)
    solution.gradients.agrees_on(cases, view=first_layer, abs=1e-5 * FAINT)


@part("train")
def test_fresh_steps(solution, draw):
    """A few steps on fresh networks."""
    solution.train.agrees_on(draw(lesson, 3) + draw(lesson, 3, depth=3), abs=1e-4)


@part("train")
def test_noisy_xor(solution, reference, draw):
    """Trained on 60 points of a noisy XOR, the network gets 90 of 100 new ones right."""
    for seen, unseen in draw(noisy_xor, 1, reference=reference):
        learned = zip(solution.train(*seen, RATE, STEPS), seen[0], strict=True)
        layers = [(as_array(w, w0.shape), as_array(b, b0.shape)) for (w, b), (w0, b0) in learned]
        assert accuracy(reference, layers, *unseen) >= 0.9, "too many new points are wrong"
