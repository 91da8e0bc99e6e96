import numpy as np

from grader.testing import close_to, part

IMAGE = np.array([[1.0, 2, 0], [0, 3, 1], [2, 1, 4]])
KERNEL = np.array([[1.0, 0], [0, -1]])
# Every pairing of stride and padding that has pitfalls of its own.
GEOMETRIES = [(1, 0), (1, 1), (2, 0), (2, 1), (3, 2)]
WINDOWS = [(2, 2), (2, 1), (3, 2)]


def distinct_pixels(rng, shape):
    count = int(np.prod(shape))
    return (rng.permutation(count).reshape(shape) - count * 2 // 3) / 10


def sizes(rng):
    return tuple(rng.integers([8, 1, 1, 0], [99, 8, 5, 4]).tolist())


def filtering(rng, reference, stride, padding, largest=4):
    image = distinct_pixels(rng, rng.integers(3, largest + 1, size=2))
    kernel = rng.normal(size=rng.integers(2, 4, size=2)).round(1)
    shape = np.shape(reference.convolve(image, kernel, stride, padding))
    return image, kernel, stride, padding, rng.normal(size=shape).round(1)


def filterings(draw, count, **options):
    return [
        c for s, p in GEOMETRIES for c in draw(filtering, count, stride=s, padding=p, **options)
    ]


def pooling(rng, reference, size, stride, largest=5):
    image = distinct_pixels(rng, rng.integers(largest - 1, largest + 1, size=2))
    shape = np.shape(reference.max_pool(image, size, stride))
    return image, size, stride, rng.normal(size=shape).round(1)


def poolings(draw, count, **options):
    return [c for n, s in WINDOWS for c in draw(pooling, count, size=n, stride=s, **options)]


def lesson(rng, reference):
    """A few steps, in none of which a pooling window is nearly tied."""
    while True:
        images = list(rng.normal(size=(2, 3, 5)).round(2))
        targets = list(rng.normal(size=(2, 1, 2)).round(2))
        case = images, targets, rng.normal(size=(2, 2)).round(2), round(rng.uniform(0.05, 0.2), 2)
        steps = int(rng.integers(2, 4))
        kernels = [reference.learn_kernel(*case, step) for step in range(steps)]
        maps = [reference.convolve(image, kernel, 1, 0) for image in images for kernel in kernels]
        if min(np.diff(np.sort(each, axis=None)).min() for each in maps) > 1e-3:
            return *case, steps


@part("convolve")
def test_output_sizes(solution, draw):
    """With padding 1, a 3×3 kernel keeps all 16,384 features. Then random sizes."""
    side = solution.output_size(128, 3, 1, 1)
    assert side * side == 16_384, "the feature map must still be 128×128"
    solution.output_size.agrees_on(draw(sizes, 8))


@part("convolve")
def test_feature_maps(solution, reference, draw):
    """The worked example, and random images with stride and padding."""
    assert solution.convolve(IMAGE, KERNEL, 1, 0) == [[-2, 1], [-1, -1]]
    cases = filterings(draw, 1, reference=reference)
    solution.convolve.agrees_on([case[:-1] for case in cases], abs=1e-4)


@part("max_pool")
def test_pooling(solution, reference, draw):
    """The worked example, negative pixels and random images."""
    assert solution.max_pool(IMAGE, 2, 1) == [[3, 3], [3, 4]]
    cases = [case[:-1] for case in poolings(draw, 2, reference=reference)]
    solution.max_pool.agrees_on([(IMAGE - 9, 2, 2), *cases])


@part("convolve_backward")
def test_slopes(solution, reference, draw):
    """The worked example, and random images with stride and padding."""
    expected = [[1, 1, 0], [1, 0, -1], [0, -1, -1]], [[6, 6], [6, 9]]
    assert solution.convolve_backward(IMAGE, KERNEL, 1, 0, np.ones((2, 2))) == expected
    solution.convolve_backward.agrees_on(filterings(draw, 1, reference=reference), abs=1e-4)


@part("max_pool_backward")
def test_routing(solution, reference, draw):
    """The worked example, and random images."""
    routed = solution.max_pool_backward(IMAGE, 2, 1, np.ones((2, 2)))
    assert routed == [[0, 0, 0], [0, 3, 0], [0, 0, 1]]
    solution.max_pool_backward.agrees_on(poolings(draw, 2, reference=reference), abs=1e-5)


@part("learn_kernel")
def test_descent(solution, reference, draw):
    """One step on the worked example towards a target of 0, and a few steps on random images."""
    stepped = solution.learn_kernel([IMAGE], [np.zeros((1, 1))], KERNEL, 0.01, 1)
    assert stepped == close_to([[0.96, 0], [-0.06, -1.02]], abs=1e-5)
    solution.learn_kernel.agrees_on(draw(lesson, 3, reference=reference), abs=1e-4)
