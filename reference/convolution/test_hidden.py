import numpy as np

from exercises.convolution.test_public import (
    check_pool,
    filtering,
    filtering_back,
    image_gradient,
    kernel_gradient,
    lesson,
    pooling,
    pooling_back,
    shared_winner,
    sizes,
    test_integer_size,
    test_leftover_gradients,
    test_leftover_pixels,
    test_leftover_pooling,
    test_leftover_routing,
    test_negative_windows,
    test_negative_winner,
    test_oblong_gradients,
    test_oblong_image,
    test_oblong_kernel,
    test_oblong_pooling,
    test_oblong_routing,
    test_size_rounds_down,
)
from exercises.shared.case_grid import draw_grid
from grader.testing import close_to, part

# These corner tests run here too, on numbers drawn from the secret seed.
__all__ = [
    "test_integer_size",
    "test_leftover_gradients",
    "test_leftover_pixels",
    "test_leftover_pooling",
    "test_leftover_routing",
    "test_negative_windows",
    "test_negative_winner",
    "test_oblong_gradients",
    "test_oblong_image",
    "test_oblong_kernel",
    "test_oblong_pooling",
    "test_oblong_routing",
    "test_size_rounds_down",
]

# (the image's shape, the kernel's shape, stride, padding)
PLAIN = [((6, 6), (2, 2), 1, 0), ((7, 7), (4, 4), 1, 0), ((5, 5), (3, 3), 1, 0)]
STRIDED = [((7, 7), (3, 3), 2, 0), ((8, 8), (2, 2), 3, 0), ((8, 8), (4, 4), 2, 0)]
PADDED = [((5, 5), (2, 2), 1, 1), ((7, 7), (3, 3), 2, 1), ((8, 8), (3, 3), 3, 2)]
# (the image's shape, size, stride)
APART = [((6, 6), 2, 2), ((8, 8), 2, 2), ((6, 6), 3, 3), ((8, 8), 2, 3)]
OVERLAPPING = [((5, 5), 2, 1), ((7, 7), 3, 2), ((5, 5), 3, 1)]


def square_filtering(rng, stride, padding):
    """The sizes are drawn too, and the last window ends at the edge."""
    image, kernel, _, _ = sizes(rng, stride, padding)
    return filtering(rng, ((image, image), (kernel, kernel), stride, padding))


def check_gradient(solution, reference, draw, layouts, view, huge):
    """Every test of a gradient has huge numbers too, so that finite differences pass none."""
    cases = draw_grid(draw, filtering_back, 1, reference=reference, layout=layouts)
    # In the first padded layout, every pixel meets the spike and no gradient stays small.
    cases += draw_grid(draw, filtering_back, 2, reference=reference, layout=layouts[:2], huge=huge)
    solution.convolve_backward.agrees_on(cases, view=view, abs=1e-3)


def check_routing(solution, reference, draw, layouts, make_image):
    options = {"reference": reference, "make_image": make_image}
    cases = draw_grid(draw, pooling_back, 1, layout=layouts, **options)
    cases += draw(pooling_back, 1, layout=layouts[0], huge=True, **options)
    solution.max_pool_backward.agrees_on(cases, abs=1e-5)


def check_descent(solution, reference, draw, steps):
    options = {"reference": reference, "images": 3, "outputs": (1, 1), "kernel_shape": (3, 3)}
    cases = draw_grid(draw, lesson, 1, steps=steps, huge=[False, True], **options)
    cases += draw(lesson, 2, reference=reference, steps=steps, images=2, outputs=(2, 2))
    solution.learn_kernel.agrees_on(cases, abs=1e-4)


def positive_image(rng, reference, kernels):
    """With each of these kernels, every pooled output is clearly positive."""
    while True:
        image = rng.normal(size=(8, 8))
        if all(np.min(pooled(reference, image, kernel)) > 0.2 for kernel in kernels):
            return image


def pooled(reference, image, kernel):
    return reference.max_pool(reference.convolve(image, kernel, 1, 0), 2, 2)


def secret_kernel(rng, reference):
    """Images, what a kernel made of them, and a start from which descent finds that kernel."""
    while True:
        kernel = rng.normal(size=(3, 3))
        start = kernel + rng.normal(0, 0.3, size=(3, 3))
        images = [positive_image(rng, reference, (start, kernel)) for _ in range(6)]
        targets = [pooled(reference, image, kernel) for image in images]
        path = [start]
        for _ in range(10):
            path.append(reference.learn_kernel(images, targets, path[-1], 0.25, 1))
        if np.abs(path[-1] - kernel).max() < 0.02 and all(
            np.min(pooled(reference, image, each)) > 0 for image in images for each in path
        ):
            return (images, targets, start, 0.25, 10), kernel


@part("output_size")
def test_sizes(solution, draw):
    """The size is the number of windows in the padded image."""
    cases = draw_grid(draw, sizes, 1, stride=[1, 2, 3, 4], padding=[0, 1, 2])
    solution.output_size.agrees_on(cases)


@part("convolve")
def test_weighted_sums(solution, draw):
    """Each output is the sum of the products of its window and the kernel."""
    solution.convolve.agrees_on(draw(square_filtering, 3, stride=1, padding=0), abs=1e-3)


@part("convolve")
def test_stride(solution, draw):
    """The window moves by the stride."""
    cases = draw_grid(draw, square_filtering, 2, stride=[2, 3], padding=0)
    solution.convolve.agrees_on(cases, abs=1e-3)


@part("convolve")
def test_padding(solution, draw):
    """Padding adds zeros on all four sides."""
    cases = draw_grid(draw, square_filtering, 1, stride=[1, 2], padding=[1, 2])
    solution.convolve.agrees_on(cases, abs=1e-3)


@part("max_pool")
def test_maxima(solution, draw):
    """Each window gives its largest pixel."""
    check_pool(solution, draw, APART)


@part("max_pool")
def test_overlapping_maxima(solution, draw):
    """Windows overlap when the stride is less than their size."""
    check_pool(solution, draw, OVERLAPPING)


@part("convolve_backward")
def test_image_gradient(solution, reference, draw):
    """A pixel's gradient is the exact sum over all the windows that contain it."""
    check_gradient(solution, reference, draw, PLAIN + STRIDED, image_gradient, "image")


@part("convolve_backward")
def test_padded_image_gradient(solution, reference, draw):
    """With padding, the image's gradient is exact and has the image's shape."""
    check_gradient(solution, reference, draw, PADDED, image_gradient, "image")


@part("convolve_backward")
def test_kernel_gradient(solution, reference, draw):
    """The kernel's gradient is the exact sum over all the windows."""
    check_gradient(solution, reference, draw, PLAIN + STRIDED + PADDED, kernel_gradient, "kernel")


@part("max_pool_backward")
def test_routing(solution, reference, draw):
    """Each window's gradient goes to its largest pixel, even when pixels are very large."""
    check_routing(solution, reference, draw, APART, pooling)


@part("max_pool_backward")
def test_shared_winner(solution, reference, draw):
    """A pixel that is the maximum of several windows gets the exact sum of their gradients."""
    check_routing(solution, reference, draw, OVERLAPPING, shared_winner)


@part("learn_kernel")
def test_mean_step(solution, reference, draw):
    """A step uses the exact gradient of the mean loss, even when the loss is very large."""
    check_descent(solution, reference, draw, steps=1)


@part("learn_kernel")
def test_many_steps(solution, reference, draw):
    """Each step continues from the previous one, and an unknown kernel is learned."""
    check_descent(solution, reference, draw, steps=3)
    [(case, kernel)] = draw(secret_kernel, 1, reference=reference)
    assert solution.learn_kernel(*case) == close_to(kernel, abs=0.05)
