import numpy as np

from exercises.convolution.test_public import filterings, lesson, poolings, sizes
from grader.testing import close_to, part


def secret_kernel(rng, reference):
    """Images, what a kernel made of them, and a start from which descent finds that kernel."""
    while True:
        kernel = rng.normal(size=(3, 3))
        images = list(rng.normal(size=(2, 18, 18)))
        targets = [reference.max_pool(reference.convolve(x, kernel, 1, 0), 2, 2) for x in images]
        case = images, targets, kernel + rng.normal(0, 0.6, size=(3, 3)), 0.25, 20
        if np.abs(reference.learn_kernel(*case) - kernel).max() < 0.01:
            return case, kernel


@part("convolve")
def test_fresh_feature_maps(solution, reference, draw):
    """Fresh sizes, images and kernels."""
    solution.output_size.agrees_on(draw(sizes, 20))
    cases = filterings(draw, 2, reference=reference, largest=10)
    solution.convolve.agrees_on([case[:-1] for case in cases], abs=1e-4)


@part("max_pool")
def test_fresh_pooling(solution, reference, draw):
    """Fresh images."""
    cases = poolings(draw, 3, reference=reference, largest=10)
    solution.max_pool.agrees_on([case[:-1] for case in cases])


@part("convolve_backward")
def test_fresh_slopes(solution, reference, draw):
    """Fresh images, kernels and upstream gradients."""
    cases = filterings(draw, 2, reference=reference, largest=10)
    solution.convolve_backward.agrees_on(cases, abs=1e-4)


@part("max_pool_backward")
def test_fresh_routing(solution, reference, draw):
    """Fresh images and upstream gradients."""
    cases = poolings(draw, 3, reference=reference, largest=10)
    solution.max_pool_backward.agrees_on(cases, abs=1e-5)


@part("learn_kernel")
def test_fresh_descent(solution, reference, draw):
    """A few steps on fresh images."""
    solution.learn_kernel.agrees_on(draw(lesson, 4, reference=reference), abs=1e-4)


@part("learn_kernel")
def test_secret_kernel(solution, reference, draw):
    """A secret 3×3 kernel is recovered from two 18×18 images."""
    for case, kernel in draw(secret_kernel, 1, reference=reference):
        assert solution.learn_kernel(*case) == close_to(kernel, abs=0.05)
