import numpy as np

from exercises.shared.case_grid import draw_grid
from grader.testing import close_to, part

IMAGE = np.array([[1.0, 2, 0], [0, 3, 1], [2, 1, 4]])
KERNEL = np.array([[1.0, 0], [0, -1]])
# Beside a number of this size, rounding swallows any nudge.
HUGE = 1e18
# (the image's shape, the kernel's shape, stride, padding)
PLAIN = [((2, 3), (2, 2), 1, 0), ((3, 2), (2, 1), 1, 0), ((1, 4), (1, 2), 1, 0)]
STRIDED = [((1, 5), (1, 2), 2, 0), ((5, 1), (2, 1), 2, 0), ((3, 4), (1, 2), 2, 0)]
PADDED = [((1, 2), (2, 2), 1, 1), ((2, 1), (3, 2), 1, 1), ((2, 3), (2, 2), 2, 1)]
# (the image's shape, size, stride)
APART = [((2, 4), 2, 2), ((5, 2), 2, 2), ((3, 4), 3, 3)]
OVERLAPPING = [((2, 3), 2, 1), ((3, 2), 2, 1), ((3, 5), 3, 2)]


def distinct_numbers(rng, shape):
    """The whole numbers from 1 up, shuffled."""
    return 1.0 + rng.permutation(np.prod(shape)).reshape(shape)


def signed_numbers(rng, shape):
    return distinct_numbers(rng, shape) * rng.choice([-1, 1], shape)


def enlarged(array):
    """All but the first row or column is huge, so that no one size of nudge suits every entry."""
    scale = np.full(array.shape, HUGE)
    scale[(0, ...) if len(array) > array.shape[1] else (..., 0)] = 1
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
    image = enlarged(image) if huge == "image" else image
    kernel = enlarged(kernel) if huge == "kernel" else kernel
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
        # The first window stays small, so that no one size of nudge suits every window.
        image *= HUGE
        image[:size, :size] /= HUGE
    return image, size, stride, upstream


def shared_winner(rng, layout):
    """The last pixel of the first window wins every window that holds it."""
    image, size, stride = pooling(rng, layout)
    image[size - 1, size - 1] = image.size + 1
    return image, size, stride


def lesson(rng, reference, steps, images=1, outputs=(1, 1), kernel_shape=(1, 2), huge=False):
    """In none of the steps is a pooling window nearly tied, and each step moves the kernel."""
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
        is_clear = (windows[:, 3] - windows[:, 2]).min() > 1e-3
        if is_clear and np.abs(np.diff(kernels, axis=0)).max(axis=(1, 2)).min() > 0.02:
            return *case, steps


@part("output_size")
def test_same_size(solution):
    """With padding 1, a 3×3 kernel keeps a side of 128 pixels."""
    assert solution.output_size(128, 3, 1, 1) == 128


@part("output_size")
def test_sizes(solution, draw):
    """The size counts the windows that fit in the padded image."""
    cases = draw_grid(draw, sizes, 1, stride=[2, 3], padding=[0, 2], spare=[0, 1])
    solution.output_size.agrees_on(cases)


@part("convolve")
def test_worked_feature_map(solution):
    """The worked example's kernel subtracts from each pixel its lower right neighbour."""
    assert solution.convolve(IMAGE, KERNEL, 1, 0) == [[-2, 1], [-1, -1]]


@part("convolve")
def test_weighted_sums(solution, draw):
    """Each output is the sum of its window times the kernel."""
    solution.convolve.agrees_on(draw_grid(draw, filtering, 1, layout=PLAIN), abs=1e-4)


@part("convolve")
def test_stride(solution, draw):
    """The window moves by the stride, as long as it fits."""
    solution.convolve.agrees_on(draw_grid(draw, filtering, 1, layout=STRIDED), abs=1e-4)


@part("convolve")
def test_padding(solution, draw):
    """Padding adds zeros on all four sides."""
    solution.convolve.agrees_on(draw_grid(draw, filtering, 1, layout=PADDED), abs=1e-4)


@part("max_pool")
def test_worked_pooling(solution):
    """In the worked example, the middle pixel is the maximum of three windows."""
    assert solution.max_pool(IMAGE, 2, 1) == [[3, 3], [3, 4]]


@part("max_pool")
def test_maxima(solution, draw):
    """Each window that fits gives its largest pixel."""
    solution.max_pool.agrees_on(draw_grid(draw, pooling, 1, layout=APART + OVERLAPPING))


@part("max_pool")
def test_negative_windows(solution, draw):
    """A window of negative pixels has a negative maximum."""
    cases = draw_grid(draw, mixed_pooling, 1, layout=APART)
    solution.max_pool.agrees_on(cases + draw(pooling, 1, layout=APART[0], scale=-1e12))


@part("convolve_backward")
def test_worked_slopes(solution):
    """In the worked example, each entry of the kernel gets the sum of the pixels that it met."""
    expected = [[1, 1, 0], [1, 0, -1], [0, -1, -1]], [[6, 6], [6, 9]]
    assert solution.convolve_backward(IMAGE, KERNEL, 1, 0, np.ones((2, 2))) == expected


@part("convolve_backward")
def test_slopes(solution, reference, draw):
    """Each output passes its upstream gradient to its window and to the kernel."""
    cases = draw_grid(draw, filtering_back, 1, reference=reference, layout=PLAIN + STRIDED)
    solution.convolve_backward.agrees_on(cases, abs=1e-4)


@part("convolve_backward")
def test_padded_slopes(solution, reference, draw):
    """With padding, the image's gradient still has the image's shape."""
    cases = draw_grid(draw, filtering_back, 1, reference=reference, layout=PADDED)
    solution.convolve_backward.agrees_on(cases, abs=1e-4)


@part("convolve_backward")
def test_slopes_beside_huge_numbers(solution, reference, draw):
    """The gradients are exact beside numbers so large that a nudge is lost."""
    for huge, view in ("image", image_gradient), ("kernel", kernel_gradient):
        cases = draw_grid(draw, filtering_back, 1, reference=reference, layout=PLAIN, huge=huge)
        solution.convolve_backward.agrees_on(cases, view=view, abs=1e-4)


@part("max_pool_backward")
def test_worked_routing(solution):
    """In the worked example, the middle pixel gets the gradients of three windows."""
    routed = solution.max_pool_backward(IMAGE, 2, 1, np.ones((2, 2)))
    assert routed == [[0, 0, 0], [0, 3, 0], [0, 0, 1]]


@part("max_pool_backward")
def test_routing(solution, reference, draw):
    """Each window's gradient goes to its largest pixel, even a negative one."""
    makers = [pooling, mixed_pooling]
    cases = draw_grid(draw, pooling_back, 1, reference=reference, layout=APART, make_image=makers)
    solution.max_pool_backward.agrees_on(cases, abs=1e-5)


@part("max_pool_backward")
def test_shared_winner(solution, reference, draw):
    """A pixel that wins several windows gets the sum of their gradients."""
    options = {"reference": reference, "layout": OVERLAPPING, "make_image": shared_winner}
    solution.max_pool_backward.agrees_on(draw_grid(draw, pooling_back, 1, **options), abs=1e-5)


@part("max_pool_backward")
def test_routing_beside_huge_pixels(solution, reference, draw):
    """The gradient is exact beside pixels so large that a nudge is lost."""
    cases = draw(pooling_back, 5, reference=reference, layout=APART[0], huge=True)
    solution.max_pool_backward.agrees_on(cases, abs=1e-5)


@part("learn_kernel")
def test_worked_step(solution):
    """A step towards a target of 0 follows the one window that wins the pooling."""
    stepped = solution.learn_kernel([IMAGE], [np.zeros((1, 1))], KERNEL, 0.01, 1)
    assert stepped == close_to([[0.96, 0], [-0.06, -1.02]], abs=1e-5)


@part("learn_kernel")
def test_mean_step(solution, reference, draw):
    """A step follows the mean loss over all the outputs of all the images."""
    options = {"reference": reference, "images": [1, 2], "outputs": [(1, 1), (1, 2)]}
    solution.learn_kernel.agrees_on(draw_grid(draw, lesson, 1, steps=1, **options), abs=1e-4)


@part("learn_kernel")
def test_several_steps(solution, reference, draw):
    """Each step starts from the kernel that the step before it left."""
    solution.learn_kernel.agrees_on(draw(lesson, 3, reference=reference, steps=2), abs=1e-4)


@part("learn_kernel")
def test_huge_targets(solution, reference, draw):
    """A step is exact when the loss is so large that a nudge is lost."""
    cases = draw(lesson, 3, reference=reference, steps=1, huge=True)
    solution.learn_kernel.agrees_on(cases, abs=1e-4)
