import numpy as np

from exercises.convolution.test_public import (
    filtering,
    filtering_back,
    image_gradient,
    kernel_gradient,
    lesson,
    mixed_pooling,
    pooling,
    pooling_back,
    shared_winner,
    sizes,
)
from exercises.shared.case_grid import draw_grid
from grader.testing import close_to, part

# (the image's shape, the kernel's shape, stride, padding)
PLAIN = [((5, 7), (3, 2), 1, 0), ((6, 4), (2, 3), 1, 0), ((5, 5), (3, 3), 1, 0)]
STRIDED = [((7, 8), (3, 2), 2, 0), ((9, 6), (2, 3), 3, 0), ((6, 6), (3, 3), 2, 0)]
PADDED = [((4, 6), (3, 2), 1, 1), ((7, 4), (2, 3), 2, 1), ((6, 8), (3, 3), 3, 2)]
# (the image's shape, size, stride)
APART = [((4, 6), 2, 2), ((7, 5), 2, 2), ((6, 8), 3, 3), ((8, 5), 2, 3)]
OVERLAPPING = [((4, 6), 2, 1), ((8, 7), 3, 2), ((5, 4), 3, 1)]


def check_gradient(solution, reference, draw, layouts, view, huge):
    """Every test of a gradient has huge numbers too, so that nudging passes none."""
    cases = draw_grid(draw, filtering_back, 1, reference=reference, layout=layouts)
    cases += draw(filtering_back, 2, reference=reference, layout=layouts[0], huge=huge)
    solution.convolve_backward.agrees_on(cases, view=view, abs=1e-3)


def check_routing(solution, reference, draw, layouts, make_image):
    options = {"reference": reference, "make_image": make_image}
    cases = draw_grid(draw, pooling_back, 1, layout=layouts, **options)
    cases += draw(pooling_back, 1, layout=layouts[0], huge=True, **options)
    solution.max_pool_backward.agrees_on(cases, abs=1e-5)


def check_descent(solution, reference, draw, steps):
    options = {"reference": reference, "images": 3, "outputs": (1, 2), "kernel_shape": (2, 3)}
    cases = draw_grid(draw, lesson, 1, steps=steps, huge=[False, True], **options)
    cases += draw(lesson, 2, reference=reference, steps=steps, images=2, outputs=(2, 2))
    solution.learn_kernel.agrees_on(cases, abs=1e-4)


def secret_kernel(rng, reference):
    """Images, what a kernel made of them, and a start from which descent finds that kernel."""
    while True:
        kernel = rng.normal(size=(3, 3))
        images = list(rng.normal(size=(1, 22, 22)))
        targets = [reference.max_pool(reference.convolve(x, kernel, 1, 0), 2, 2) for x in images]
        case = images, targets, kernel + rng.normal(0, 0.4, size=(3, 3)), 0.25, 10
        if np.abs(reference.learn_kernel(*case) - kernel).max() < 0.02:
            return case, kernel


@part("output_size")
def test_sizes(solution, draw):
    """The size counts the windows that fit in the padded image."""
    cases = draw_grid(draw, sizes, 1, stride=[1, 2, 3], padding=[0, 1, 2], spare=[0, 1])
    solution.output_size.agrees_on(cases + draw(sizes, 2, stride=4, padding=1, spare=3))


@part("convolve")
def test_weighted_sums(solution, draw):
    """Each output is the sum of its window times the kernel."""
    solution.convolve.agrees_on(draw_grid(draw, filtering, 1, layout=PLAIN), abs=1e-3)


@part("convolve")
def test_stride(solution, draw):
    """The window moves by the stride, as long as it fits."""
    solution.convolve.agrees_on(draw_grid(draw, filtering, 1, layout=STRIDED), abs=1e-3)


@part("convolve")
def test_padding(solution, draw):
    """Padding adds zeros on all four sides."""
    solution.convolve.agrees_on(draw_grid(draw, filtering, 1, layout=PADDED), abs=1e-3)


@part("max_pool")
def test_maxima(solution, draw):
    """Each window that fits gives its largest pixel."""
    solution.max_pool.agrees_on(draw_grid(draw, pooling, 1, layout=APART))


@part("max_pool")
def test_overlapping_maxima(solution, draw):
    """Windows overlap when the stride is less than their size."""
    solution.max_pool.agrees_on(draw_grid(draw, pooling, 1, layout=OVERLAPPING))


@part("max_pool")
def test_negative_windows(solution, draw):
    """A window of negative pixels has a negative maximum."""
    cases = draw_grid(draw, mixed_pooling, 1, layout=APART)
    solution.max_pool.agrees_on(cases + draw(pooling, 1, layout=APART[0], scale=-1e12))


@part("convolve_backward")
def test_image_gradient(solution, reference, draw):
    """Each pixel gets its exact share from every window that holds it."""
    check_gradient(solution, reference, draw, PLAIN + STRIDED, image_gradient, "image")


@part("convolve_backward")
def test_padded_image_gradient(solution, reference, draw):
    """With padding, the image's gradient is exact and has the image's shape."""
    check_gradient(solution, reference, draw, PADDED, image_gradient, "image")


@part("convolve_backward")
def test_kernel_gradient(solution, reference, draw):
    """The kernel gets its exact share from every window."""
    check_gradient(solution, reference, draw, PLAIN + STRIDED + PADDED, kernel_gradient, "kernel")


@part("max_pool_backward")
def test_routing(solution, reference, draw):
    """Each window's gradient goes to its largest pixel, however large."""
    check_routing(solution, reference, draw, APART, pooling)


@part("max_pool_backward")
def test_shared_winner(solution, reference, draw):
    """A pixel that wins several windows gets the exact sum of their gradients."""
    check_routing(solution, reference, draw, OVERLAPPING, shared_winner)


@part("max_pool_backward")
def test_negative_winner(solution, reference, draw):
    """A negative pixel can win its window, and gets its exact gradient."""
    check_routing(solution, reference, draw, APART, mixed_pooling)


@part("learn_kernel")
def test_mean_step(solution, reference, draw):
    """A step follows the exact slope of the mean loss, however large the loss is."""
    check_descent(solution, reference, draw, steps=1)


@part("learn_kernel")
def test_many_steps(solution, reference, draw):
    """Each step builds on the one before, until a secret kernel is recovered."""
    check_descent(solution, reference, draw, steps=3)
    [(case, kernel)] = draw(secret_kernel, 1, reference=reference)
    assert solution.learn_kernel(*case) == close_to(kernel, abs=0.05)
