import numpy as np

from exercises.shared.case_grid import draw_grid
from exercises.watermark.test_public import (
    blocks,
    detection,
    forgery,
    marking,
    message,
    reading,
    sums,
    suspects,
    test_clipped_mark,  # noqa: F401
    uneven_detection,
)
from grader.testing import part

PIXELS, BITS, MAX_ERRORS = 48 * 48, 32, 5


def leak(rng, reference, marked):
    """A noisy, brightened picture, with one customer well within the limit if it was marked."""
    while True:
        picture = (120 + 25 * np.sin(np.arange(PIXELS) / rng.uniform(20, 90))).astype(int).tolist()
        key = rng.choice([-1, 1], PIXELS).tolist()
        customers = {f"customer{i}": rng.integers(2, size=BITS).tolist() for i in range(20)}
        if marked:
            picture = reference.embed(picture, customers[f"customer{rng.integers(20)}"], key, 5)
        noisy = (picture + rng.normal(15, 15, PIXELS)).clip(0, 255).astype(int)
        totals = sums(noisy, key, BITS, noisy.mean())
        best, second, *_ = sorted(np.sum((totals > 0) != bits) for bits in customers.values())
        is_clear = best < MAX_ERRORS - 1 if marked else best > MAX_ERRORS + 1
        if is_clear and second > MAX_ERRORS + 1 and np.abs(totals).min() > 0.05:
            return noisy.tolist(), key, customers, MAX_ERRORS


def line_ups(draw, reference, errors, limit):
    return draw_grid(draw, suspects, 2, reference=reference, errors=errors, limit=limit, length=8)


@part("embed_lowest")
def test_fragile_marks(solution, draw):
    """Each bit replaces its pixel's lowest bit, and later pixels do not change."""
    ends = [0, 0, 255, 255, 1, 254, 9], [0, 1, 0, 1, 0, 1]
    solution.embed_lowest.agrees_on([*draw(message, 3, length=12, spare=5), ends, ([6, 7], [1])])


@part("embed_lowest", corner=True)
def test_full_message(solution, draw):
    """A message can fill every pixel."""
    solution.embed_lowest.agrees_on(draw(message, 2, length=8, spare=0))


@part("extract_lowest")
def test_fragile_readings(solution, draw):
    """The message is the lowest bits of the first pixels, in order."""
    solution.extract_lowest.agrees_on(draw_grid(draw, reading, 2, length=[1, 12], spare=[0, 5]))


@part("embed")
def test_one_round(solution, draw):
    """Each pixel changes by the strength, with the sign that its bit and its key give."""
    cases = [*draw(marking, 3, length=1, rounds=6), ([50, 60, 70], [1], [1, -1, 1], 4)]
    solution.embed.agrees_on(cases)


@part("embed")
def test_repeated_bits(solution, draw):
    """The bits repeat along the image."""
    solution.embed.agrees_on(draw_grid(draw, marking, 2, length=[3, 8], rounds=4))


@part("embed", corner="leftovers")
def test_marked_leftovers(solution, draw):
    """Pixels after the last full copy of the bits are marked too."""
    solution.embed.agrees_on(draw(marking, 3, length=5, rounds=4, extra=3))


@part("extract")
def test_readings(solution, draw):
    """Each bit is the sign of a sum over the pixels that carry it."""
    solution.extract.agrees_on(draw_grid(draw, detection, 4, length=[1, 8, 12], rounds=6))


@part("extract")
def test_brightness(solution, draw):
    """The exact mean of the whole image is subtracted first."""
    cases = draw_grid(draw, uneven_detection, 6, length=15, rounds=3, contrast=[3, 4, 40])
    solution.extract.agrees_on(cases)


@part("extract", corner="leftovers")
def test_read_leftovers(solution, draw):
    """Pixels after the last full copy of the bits count in the sums."""
    cases = draw_grid(draw, uneven_detection, 6, length=15, rounds=2, extra=9, contrast=[3, 40])
    solution.extract.agrees_on(cases)


@part("block_hashes")
def test_hashes(solution, draw):
    """Each block has its own digest, in order."""
    solution.block_hashes.agrees_on(draw_grid(draw, blocks, 1, size=[1, 4, 16], count=[1, 5]))


@part("block_hashes", corner=True)
def test_short_block(solution, draw):
    """A short last block is hashed as it is."""
    solution.block_hashes.agrees_on(draw_grid(draw, blocks, 1, size=5, count=[0, 3], extra=[1, 4]))


@part("tampered_blocks")
def test_tampering(solution, reference, draw):
    """A change of one grey level is found in its own block, and in no other."""
    changed = [(0,), (9,), (2, 3, 8), (1, 9)]
    cases = draw_grid(draw, forgery, 1, reference=reference, changed=changed, size=3, count=10)
    # One block is copied over the next, so that its digest is still in the list.
    copied = [1, 2, 1, 2], 2, reference.block_hashes([1, 2, 3, 4], 2)
    solution.tampered_blocks.agrees_on([*cases, copied])


@part("tampered_blocks", corner=True)
def test_untouched(solution, reference, draw):
    """An unchanged image gives an empty list."""
    solution.tampered_blocks.agrees_on(draw(forgery, 2, reference=reference, changed=(), count=4))


@part("trace_leak")
def test_nearest(solution, reference, draw):
    """The customer with the fewest differences is returned, even from a noisy copy."""
    errors = [(1, 2, 3), (3, 2, 1), (2, 0, 1), (7, 3, 6), (3, 2, 8), (4, 3, 4)]
    cases = line_ups(draw, reference, errors, 5) + draw(leak, 1, reference=reference, marked=True)
    solution.trace_leak.agrees_on(cases)


@part("trace_leak")
def test_nobody(solution, reference, draw):
    """A customer is returned only if the nearest one is within the limit."""
    errors = [(3, 4, 5), (6, 3, 8), (5, 4, 3), (1, 4, 5), (5, 0, 3), (4, 6, 1)]
    cases = line_ups(draw, reference, errors, 2) + draw(leak, 1, reference=reference, marked=False)
    solution.trace_leak.agrees_on(cases)


@part("trace_leak", convention=True)
def test_at_the_limit(solution, reference, draw):
    """A customer with exactly max_errors differences is returned."""
    cases = line_ups(draw, reference, [(0, 4), (4, 0)], 0) + line_ups(draw, reference, [(5, 2)], 2)
    solution.trace_leak.agrees_on(cases)


@part("trace_leak", corner=True)
def test_one_customer(solution, reference, draw):
    """A single customer is returned only within the limit."""
    solution.trace_leak.agrees_on(line_ups(draw, reference, [(1,), (3,)], 2))
