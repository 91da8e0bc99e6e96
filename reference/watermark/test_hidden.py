import numpy as np

from exercises.watermark.test_public import (
    KEY,
    MARKED,
    blocks,
    borderlines,
    detection,
    forgery,
    is_clear,
    marking,
    message,
    reading,
)
from grader.testing import part

PIXELS, BITS, MAX_ERRORS = 48 * 48, 32, 5


def leak(rng, reference, marked):
    """A noisy, brightened picture and who leaked it, if it was ever marked."""
    while True:
        picture = (120 + 25 * np.sin(np.arange(PIXELS) / rng.uniform(20, 90))).astype(int).tolist()
        key = rng.choice([-1, 1], PIXELS).tolist()
        customers = {f"customer{i}": rng.integers(2, size=BITS).tolist() for i in range(20)}
        culprit = f"customer{rng.integers(20)}" if marked else None
        if marked:
            picture = reference.embed(picture, customers[culprit], key, 5)
        noisy = (picture + rng.normal(15, 15, PIXELS)).clip(0, 255).astype(int)
        found = np.array(reference.extract(noisy.tolist(), key, BITS))
        suspects = [name for name, bits in customers.items() if sum(found != bits) <= MAX_ERRORS]
        if suspects == [culprit] * marked and is_clear(noisy, key, BITS):
            return noisy.tolist(), key, customers, culprit


@part("lowest_bit")
def test_fresh_fragile_marks(solution, draw):
    """Fresh pixels and bits. Then one bit, and a bit in every pixel."""
    solution.embed_lowest.agrees_on(draw(message, 8, size=30))
    solution.extract_lowest.agrees_on(draw(reading, 8, size=30))
    solution.embed_lowest.agrees_on([(MARKED, [0]), (MARKED, [0, 1, 1, 1])])
    solution.extract_lowest.agrees_on([(MARKED, 1), (MARKED, 4)])


@part("embed")
def test_fresh_robust_marks(solution, draw):
    """Fresh pixels, bits and keys."""
    solution.embed.agrees_on(draw(marking, 10, size=41))


@part("extract")
def test_fresh_readings(solution, draw):
    """Fresh pixels and keys. Then one bit, and a bit a pixel."""
    solution.extract.agrees_on(draw(detection, 30, size=61))
    solution.extract.agrees_on([(MARKED, KEY, 1), (MARKED, KEY, 4)])


@part("integrity")
def test_fresh_hashes(solution, reference, draw):
    """Fresh images, untouched and tampered with."""
    solution.block_hashes.agrees_on(draw(blocks, 5, size=23))
    solution.tampered_blocks.agrees_on(draw(forgery, 14, reference=reference, size=23))


@part("trace_leak")
def test_fresh_limits(solution, reference, draw):
    """Fresh customers within, at and beyond the limit. Then one customer."""
    solution.trace_leak.agrees_on(borderlines(draw, 5, reference))
    solution.trace_leak.agrees_on([(MARKED, KEY, {"ann": [1, 1]}, limit) for limit in (0, 1)])


@part("trace_leak")
def test_noisy_leaks(solution, reference, draw):
    """Noisy 48×48 copies are traced among 20 customers, and an unmarked one to nobody."""
    for marked, count in (True, 4), (False, 1):
        for *case, culprit in draw(leak, count, reference=reference, marked=marked):
            assert solution.trace_leak(*case, MAX_ERRORS) == culprit
