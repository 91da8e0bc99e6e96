import numpy as np

from grader.testing import part

KEY, MARKED = [1, -1, -1, 1], [105, 107, 96, 94]
# The digest of "abc", which is the bytes 97, 98 and 99: an example of the SHA-256 standard.
ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def message(rng, size=7):
    pixels = rng.choice([0, 1, 254, 255, *rng.integers(256, size=8)], size=size)
    return pixels.tolist(), rng.integers(2, size=rng.integers(2, size // 2 + 2)).tolist()


def reading(rng, size=7):
    pixels, bits = message(rng, size)
    return pixels, len(bits)


def marking(rng, size=7):
    return *message(rng, size), rng.choice([-1, 1], size).tolist(), int(rng.integers(2, 9))


def is_clear(pixels, key, length):
    """Whether rounding the mean, as float32 does, leaves every bit as it is."""
    columns = np.arange(len(pixels)) % length
    return np.abs(np.bincount(columns, (pixels - np.mean(pixels)) * key)).min() > 0.05


def detection(rng, size=10):
    while True:
        pixels, key = rng.integers(90, 140, size=size), rng.choice([-1, 1], size)
        length = int(rng.integers(2, size // 3 + 2))
        if is_clear(pixels, key, length):
            return pixels.tolist(), key.tolist(), length


def blocks(rng, size=7):
    return rng.integers(256, size=size).tolist(), int(rng.integers(2, 6))


def forgery(rng, reference, size=7):
    pixels, block = blocks(rng, size)
    hashes = reference.block_hashes(pixels, block)
    changed = set(rng.integers(size, size=rng.integers(4)).tolist())
    return [pixel ^ (i in changed) for i, pixel in enumerate(pixels)], block, hashes


def borderline(rng, reference, spare):
    """The nearest customer has `spare` errors fewer than the limit, and is not listed first."""
    pixels, key, _ = detection(rng, 16)
    while not is_clear(np.array(pixels), key, 6):
        pixels, key, _ = detection(rng, 16)
    bits, fewest = np.array(reference.extract(pixels, key, 6)), int(rng.integers(1, 3))
    errors = np.roll([fewest + 1, fewest, fewest + 2], rng.integers(2))
    names = rng.permutation(["ann", "bob", "cai", "dev", "eva"]).tolist()
    customers = {names[i]: (bits ^ (rng.permutation(6) < n)).tolist() for i, n in enumerate(errors)}
    return pixels, key, customers, fewest + spare


def borderlines(draw, count, reference):
    return [c for s in (-1, 0, 2) for c in draw(borderline, count, reference=reference, spare=s)]


@part("lowest_bit")
def test_fragile_marks(solution, draw):
    """The handout's example, and random pixels. Then one bit, and a bit in every pixel."""
    assert solution.embed_lowest([100, 57, 31, 8], [1, 0, 1]) == [101, 56, 31, 8]
    assert solution.extract_lowest([101, 56, 31, 8], 3) == [1, 0, 1]
    solution.embed_lowest.agrees_on(draw(message, 4))
    solution.extract_lowest.agrees_on(draw(reading, 4))
    solution.embed_lowest.agrees_on([(MARKED, [0]), (MARKED, [0, 1, 1, 1])])
    solution.extract_lowest.agrees_on([(MARKED, 1), (MARKED, 4)])


@part("embed")
def test_robust_marks(solution, draw):
    """The handout's example, pixels at both ends of the range, and random pixels."""
    assert solution.embed([100, 102, 101, 99], [1, 0], KEY, 5) == MARKED
    solution.embed.agrees_on([([254, 1], [1], [1, -1], 5), *draw(marking, 5)])


@part("extract")
def test_reading_marks(solution, draw):
    """The handout's example, and random pixels and keys. Then one bit, and a bit a pixel."""
    assert solution.extract(MARKED, KEY, 2) == [1, 0]
    solution.extract.agrees_on(draw(detection, 10))
    solution.extract.agrees_on([(MARKED, KEY, 1), (MARKED, KEY, 4)])


@part("integrity")
def test_hashes(solution, reference, draw):
    """A known digest, a short last block, and changes of one grey level."""
    assert solution.block_hashes([97, 98, 99] * 2, 3) == [ABC, ABC]
    solution.block_hashes.agrees_on(draw(blocks, 3))
    solution.tampered_blocks.agrees_on(draw(forgery, 5, reference=reference))


@part("trace_leak")
def test_tracing(solution, reference, draw):
    """The handout's mark, and customers within, at and beyond the limit. Then one customer."""
    assert solution.trace_leak(MARKED, KEY, {"ann": [0, 1], "bob": [1, 0]}, 0) == "bob"
    solution.trace_leak.agrees_on(borderlines(draw, 2, reference))
    solution.trace_leak.agrees_on([(MARKED, KEY, {"ann": [1, 1]}, limit) for limit in (0, 1)])
