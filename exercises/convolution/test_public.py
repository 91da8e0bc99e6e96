import numpy as np

from exercises.shared.case_grid import draw_grid
from exercises.shared.integers import holds_integers
from grader.testing import close_to, part

IMAGE = np.array([[1.0, 2, 0], [0, 3, 1], [2, 1, 4]])
KERNEL = np.array([[1.0, 0], [0, -1]])
# Beside a number of this size, any finite-difference step is lost to rounding.
HUGE = 1e18
# A step that grows with its input is lost beside one product that is this many times the others.
# A larger factor would also fail a Fourier transform, which spreads its rounding to every entry.
SPIKE = 1e9
# (the image's shape, the kernel's shape, stride, padding). Outside the corner tests, every shape
# is square, and the last window ends at the edge.
PLAIN = [((2, 2), (2, 2), 1, 0), ((3, 3), (2, 2), 1, 0), ((4, 4), (3, 3), 1, 0)]
STRIDED = [((3, 3), (1, 1), 2, 0), ((4, 4), (2, 2), 2, 0), ((5, 5), (3, 3), 2, 0)]
PADDED = [((2, 2), (2, 2), 1, 1), ((2, 2), (3, 3), 1, 1), ((2, 2), (2, 2), 2, 1)]
OBLONG_IMAGE = [((2, 3), (2, 2), 1, 0), ((4, 2), (2, 2), 2, 0), ((1, 2), (2, 2), 1, 1)]
OBLONG_KERNEL = [((2, 2), (1, 2), 1, 0), ((3, 3), (2, 1), 1, 0), ((3, 3), (3, 1), 2, 1)]
LEFTOVER = [
    ((3, 3), (2, 2), 2, 0),
    ((4, 4), (2, 2), 3, 0),
    ((5, 5), (2, 2), 2, 0),
    ((2, 2), (3, 3), 2, 1),
]
# (the image's shape, size, stride)
APART = [((4, 4), 2, 2), ((2, 2), 2, 2), ((3, 3), 3, 3)]
OVERLAPPING = [((3, 3), 2, 1), ((4, 4), 3, 1), ((5, 5), 3, 2)]
OBLONG_POOL = [((2, 4), 2, 2), ((4, 2), 2, 2), ((3, 6), 3, 3)]
LEFTOVER_POOL = [((3, 3), 2, 2), ((4, 4), 3, 3), ((5, 5), 2, 2)]


def distinct_numbers(rng, shape):
    """The whole numbers from 1 up, shuffled."""
    return 1.0 + rng.permutation(np.prod(shape)).reshape(shape)


def signed_numbers(rng, shape):
    return distinct_numbers(rng, shape) * rng.choice([-1, 1], shape)


def enlarged(array):
    """All but the first column is huge, so that no one step size suits every entry."""
    scale = np.full(array.shape, HUGE)
    scale[:, 0] = 1
    return array * scale


def spiked(array):
    """The last entry is far larger than the others. It is only one, so large terms never cancel."""
    scale = np.ones(array.shape)
    scale[-1, -1] = SPIKE
    return array * scale


def sizes(rng, stride, padding, spare=0):
    """`spare` pixels are left over after the last window."""
    kernel_size = int(rng.integers(2, 6))
    padded = kernel_size + stride * int(rng.integers(5, 10)) + spare
    return padded - 2 * padding, kernel_size, stride, padding


def filtering(rng, layout):
    image, kernel, stride, padding = layout
    return signed_numbers(rng, image), signed_numbers(rng, kernel), stride, padding


def filtering_back(rng, reference, layout, huge=None):
    image, kernel, stride, padding = case = filtering(rng, layout)
    upstream = rng.choice([-3.0, -2, 2, 3], np.shape(reference.convolve(*case)))
    if huge == "image":
        image, kernel = enlarged(image), spiked(kernel)
    elif huge == "kernel":
        image, kernel = spiked(image), enlarged(kernel)
    return image, kernel, stride, padding, upstream


def image_gradient(gradients):
    for_image, _ = gradients
    return for_image


def kernel_gradient(gradients):
    _, for_kernel = gradients
    return for_kernel


def pooling(rng, layout, scale=1):
    shape, size, stride = layout
    return scale * distinct_numbers(rng, shape), size, stride


def mixed_pooling(rng, layout):
    """The first window is all negative."""
    image, size, stride = pooling(rng, layout)
    image[:size, :size] *= -1
    return image, size, stride


def pooling_back(rng, reference, layout, make_image=pooling, huge=False):
    image, size, stride = make_image(rng, layout)
    upstream = 1 + distinct_numbers(rng, np.shape(reference.max_pool(image, size, stride)))
    upstream[0, 0] *= -1
    if huge:
        # The first window stays small, so that no one finite-difference step suits every window.
        image *= HUGE
        image[:size, :size] /= HUGE
    return image, size, stride, upstream


def shared_winner(rng, layout):
    """The last pixel of the first window wins every window that holds it."""
    image, size, stride = pooling(rng, layout)
    image[size - 1, size - 1] = image.size + 1
    return image, size, stride


def lesson(rng, reference, steps, images=1, outputs=(1, 1), kernel_shape=(2, 2), huge=False):
    """Every pooling window has a clear, positive maximum, and each step moves the kernel."""
    rows, columns = outputs
    shape = images, 2 * rows + kernel_shape[0] - 1, 2 * columns + kernel_shape[1] - 1
    while True:
        pictures = list(rng.integers(-3, 4, shape).astype(float))
        targets = rng.choice([-3.0, -2, 2, 3], (images, rows, columns))
        kernel, rate = signed_numbers(rng, kernel_shape), int(rng.integers(1, 4)) / 100
        if huge:
            targets, rate = targets * HUGE, rate / HUGE
        case = pictures, list(targets), kernel, rate
        kernels = [reference.learn_kernel(*case, step) for step in range(steps + 1)]
        maps = np.array([reference.convolve(x, k, 1, 0) for x in pictures for k in kernels[:-1]])
        windows = np.sort(maps.reshape(-1, 2, columns, 2).swapaxes(1, 2).reshape(-1, 4))
        is_clear = (windows[:, 3] - windows[:, 2].clip(0)).min() > 1e-3
        if is_clear and np.abs(np.diff(kernels, axis=0)).max(axis=(1, 2)).min() > 0.02:
            return *case, steps


def check_convolve(solution, draw, layouts):
    solution.convolve.agrees_on(draw_grid(draw, filtering, 1, layout=layouts), abs=1e-4)


def check_pool(solution, draw, layouts):
    solution.max_pool.agrees_on(draw_grid(draw, pooling, 1, layout=layouts))


def check_convolve_backward(solution, reference, draw, layouts):
    cases = draw_grid(draw, filtering_back, 1, reference=reference, layout=layouts)
    solution.convolve_backward.agrees_on(cases, abs=1e-4)


def check_pool_backward(solution, reference, draw, layouts, make_image=pooling):
    options = {"reference": reference, "layout": layouts, "make_image": make_image}
    solution.max_pool_backward.agrees_on(draw_grid(draw, pooling_back, 1, **options), abs=1e-5)


@part("output_size")
def test_same_size(solution):
    """With padding 1, a 3×3 kernel turns 128 pixels into 128 outputs."""
    assert solution.output_size(128, 3, 1, 1) == 128


@part("output_size")
def test_sizes(solution, draw):
    """The size is the number of windows in the padded image."""
    cases = draw_grid(draw, sizes, 1, stride=[1, 2, 3], padding=[0, 1, 2])
    solution.output_size.agrees_on(cases)


@part("output_size", corner="leftovers")
def test_size_rounds_down(solution, draw):
    """A last window that does not fit is not counted."""
    solution.output_size.agrees_on(draw_grid(draw, sizes, 2, stride=3, padding=1, spare=[1, 2]))


@part("output_size", convention=True)
def test_integer_size(solution):
    """The size is an integer, not a float."""
    solution.output_size.satisfies([(3, 2, 1, 0), (5, 3, 2, 1)], holds_integers)


@part("convolve")
def test_worked_feature_map(solution):
    """The worked example's kernel subtracts from each pixel its lower right neighbour."""
    assert solution.convolve(IMAGE, KERNEL, 1, 0) == [[-2, 1], [-1, -1]]


@part("convolve")
def test_weighted_sums(solution, draw):
    """Each output is the sum of the products of its window and the kernel."""
    check_convolve(solution, draw, PLAIN)


@part("convolve")
def test_stride(solution, draw):
    """The window moves by the stride."""
    check_convolve(solution, draw, STRIDED)


@part("convolve")
def test_padding(solution, draw):
    """Padding adds zeros on all four sides."""
    check_convolve(solution, draw, PADDED)


@part("convolve", corner="not square")
def test_oblong_image(solution, draw):
    """Convolution works on an image that is not square."""
    check_convolve(solution, draw, OBLONG_IMAGE)


@part("convolve", corner="not square")
def test_oblong_kernel(solution, draw):
    """Convolution works with a kernel that is not square."""
    check_convolve(solution, draw, OBLONG_KERNEL)


@part("convolve", corner="leftovers")
def test_leftover_pixels(solution, draw):
    """Convolution drops a window that does not fit."""
    check_convolve(solution, draw, LEFTOVER)


@part("max_pool")
def test_worked_pooling(solution):
    """In the worked example, the middle pixel is the maximum of three windows."""
    assert solution.max_pool(IMAGE, 2, 1) == [[3, 3], [3, 4]]


@part("max_pool")
def test_maxima(solution, draw):
    """Each window gives its largest pixel."""
    check_pool(solution, draw, APART + OVERLAPPING)


@part("max_pool", corner="negative pixels")
def test_negative_windows(solution, draw):
    """A window of negative pixels has a negative maximum."""
    cases = draw_grid(draw, mixed_pooling, 1, layout=APART)
    solution.max_pool.agrees_on(cases + draw(pooling, 1, layout=APART[0], scale=-1e12))


@part("max_pool", corner="not square")
def test_oblong_pooling(solution, draw):
    """Pooling works on an image that is not square."""
    check_pool(solution, draw, OBLONG_POOL)


@part("max_pool", corner="leftovers")
def test_leftover_pooling(solution, draw):
    """Pooling drops a window that does not fit."""
    check_pool(solution, draw, LEFTOVER_POOL)


@part("convolve_backward")
def test_worked_gradients(solution):
    """In the worked example, a kernel entry's gradient is the sum of the pixels it multiplied."""
    expected = [[1, 1, 0], [1, 0, -1], [0, -1, -1]], [[6, 6], [6, 9]]
    assert solution.convolve_backward(IMAGE, KERNEL, 1, 0, np.ones((2, 2))) == expected


@part("convolve_backward")
def test_gradients(solution, reference, draw):
    """Each output passes its upstream gradient to its window and to the kernel."""
    check_convolve_backward(solution, reference, draw, PLAIN + STRIDED)


@part("convolve_backward")
def test_padded_gradients(solution, reference, draw):
    """With padding, the image's gradient still has the image's shape."""
    check_convolve_backward(solution, reference, draw, PADDED)


@part("convolve_backward")
def test_gradients_beside_huge_numbers(solution, reference, draw):
    """The gradients are exact even when the numbers are too large for finite differences."""
    for huge, view in ("image", image_gradient), ("kernel", kernel_gradient):
        cases = draw_grid(draw, filtering_back, 1, reference=reference, layout=PLAIN, huge=huge)
        solution.convolve_backward.agrees_on(cases, view=view, abs=1e-4)


@part("convolve_backward", corner="not square")
def test_oblong_gradients(solution, reference, draw):
    """The gradients are correct when the image or the kernel is not square."""
    check_convolve_backward(solution, reference, draw, OBLONG_IMAGE + OBLONG_KERNEL)


@part("convolve_backward", corner="leftovers")
def test_leftover_gradients(solution, reference, draw):
    """A window that does not fit adds nothing to the gradients."""
    check_convolve_backward(solution, reference, draw, LEFTOVER)


@part("max_pool_backward")
def test_worked_routing(solution):
    """In the worked example, the middle pixel gets the gradients of three windows."""
    routed = solution.max_pool_backward(IMAGE, 2, 1, np.ones((2, 2)))
    assert routed == [[0, 0, 0], [0, 3, 0], [0, 0, 1]]


@part("max_pool_backward")
def test_routing(solution, reference, draw):
    """Each window's gradient goes to its largest pixel."""
    check_pool_backward(solution, reference, draw, APART)


@part("max_pool_backward")
def test_shared_winner(solution, reference, draw):
    """A pixel that is the maximum of several windows gets the sum of their gradients."""
    check_pool_backward(solution, reference, draw, OVERLAPPING, shared_winner)


@part("max_pool_backward")
def test_routing_beside_huge_pixels(solution, reference, draw):
    """The gradient is exact even when the pixels are too large for finite differences."""
    cases = draw(pooling_back, 5, reference=reference, layout=APART[0], huge=True)
    solution.max_pool_backward.agrees_on(cases, abs=1e-5)


@part("max_pool_backward", corner="negative pixels")
def test_negative_winner(solution, reference, draw):
    """A negative maximum gets its window's gradient."""
    check_pool_backward(solution, reference, draw, APART, mixed_pooling)


@part("max_pool_backward", corner="not square")
def test_oblong_routing(solution, reference, draw):
    """The gradient of pooling is correct for an image that is not square."""
    check_pool_backward(solution, reference, draw, OBLONG_POOL)


@part("max_pool_backward", corner="leftovers")
def test_leftover_routing(solution, reference, draw):
    """A pixel that is in no pooling window has the gradient 0."""
    check_pool_backward(solution, reference, draw, LEFTOVER_POOL)


@part("learn_kernel")
def test_worked_step(solution):
    """A step towards a target of 0 uses only the window with the largest output."""
    stepped = solution.learn_kernel([IMAGE], [np.zeros((1, 1))], KERNEL, 0.01, 1)
    assert stepped == close_to([[0.96, 0], [-0.06, -1.02]], abs=1e-5)


@part("learn_kernel")
def test_mean_step(solution, reference, draw):
    """A step uses the gradient of the mean loss over all the outputs of all the images."""
    options = {"reference": reference, "images": [1, 2], "outputs": [(1, 1), (2, 2)]}
    solution.learn_kernel.agrees_on(draw_grid(draw, lesson, 1, steps=1, **options), abs=1e-4)


@part("learn_kernel")
def test_several_steps(solution, reference, draw):
    """Each step starts from the kernel that the previous step produced."""
    solution.learn_kernel.agrees_on(draw(lesson, 3, reference=reference, steps=2), abs=1e-4)


@part("learn_kernel")
def test_huge_targets(solution, reference, draw):
    """A step is exact even when the loss is too large for finite differences."""
    cases = draw(lesson, 3, reference=reference, steps=1, huge=True)
    solution.learn_kernel.agrees_on(cases, abs=1e-4)
