import numpy as np

from exercises.shared.case_grid import draw_grid
from grader.testing import part

KEY, MARKED = [1, -1, -1, 1], [105, 107, 96, 94]
# The digest of "abc", which is the bytes 97, 98 and 99: an example of the SHA-256 standard.
ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
NAMES = ["ann", "bob", "cai", "dev", "eva"]


def message(rng, length=4, spare=2):
    """Both bits meet odd and even pixels, and the last bit changes its pixel. `spare` follow."""
    kinds = np.array([*(2 + rng.permutation(length - 1)), 1, *range(spare)]) % 4
    pixels = 2 * rng.integers(128, size=len(kinds)) + kinds % 2
    return pixels.tolist(), (kinds[:length] // 2).tolist()


def reading(rng, length=4, spare=2):
    return message(rng, length, spare)[0], length


def balanced_key(rng, length, rounds):
    """Each of the `length` bits gets as many +1 as −1, or one more +1."""
    signs = np.tile((-1) ** np.arange(rounds), (length, 1))
    return rng.permuted(signs, axis=1).T.ravel()


def marking(rng, length=2, rounds=2, extra=0):
    """No pixel is clipped. `extra` pixels follow the last full copy of the bits."""
    size = length * rounds + extra
    key = balanced_key(rng, length, rounds + 2 * bool(extra))[:size]
    bits = rng.permutation(np.arange(length) % 2)
    return (
        rng.integers(10, 246, size).tolist(),
        bits.tolist(),
        key.tolist(),
        int(rng.integers(2, 9)),
    )


def near_the_ends(rng, bit):
    """One pixel is pushed below 0, and one above 255. Two more move away from those ends."""
    low, high = int(rng.integers(3)), 255 - int(rng.integers(3))
    key = [(2 * bit - 1) * sign for sign in (-1, 1, 1, -1)]
    return [low, high, low, high], [bit], key, int(rng.integers(4, 9))


def sums(pixels, key, length, level):
    return np.bincount(np.arange(len(pixels)) % length, (pixels - level) * key)


def detection(rng, length=3, rounds=2):
    """The key is balanced, so that the image's brightness makes no difference."""
    while True:
        pixels, key = rng.integers(90, 140, length * rounds), balanced_key(rng, length, rounds)
        totals = sums(pixels, key, length, 0)
        if np.abs(totals).min() >= 3 and (length == 1 or totals.min() < 0 < totals.max()):
            return pixels.tolist(), key.tolist(), length


def uneven_detection(rng, length=3, rounds=3, extra=0, contrast=20):
    """The key is not balanced, and some bit changes if the mean, or an extra pixel, is left out."""
    size, whole = length * rounds + extra, length * rounds
    while True:
        pixels = rng.choice([40, 200]) + rng.integers(contrast, size=size)
        key = rng.choice([-1, 1], size)
        totals = sums(pixels, key, length, pixels.mean())
        rivals = [sums(pixels, key, length, 0)]
        if extra:
            rivals += [sums(pixels[:whole], key[:whole], length, pixels.mean())]
            rivals += [sums(pixels[:whole], key[:whole], length, pixels[:whole].mean())]
        if np.abs(totals).min() > 0.05 and all((totals * each < 0).any() for each in rivals):
            return pixels.tolist(), key.tolist(), length


def blocks(rng, size=2, count=2, extra=0):
    return rng.integers(256, size=size * count + extra).tolist(), size


def forgery(rng, reference, changed, size=2, count=2):
    """In each block of `changed`, one pixel is one grey level off."""
    pixels, _ = blocks(rng, size, count)
    hashes = reference.block_hashes(pixels, size)
    for block in changed:
        pixels[block * size + rng.integers(size)] ^= 1
    return pixels, size, hashes


def suspects(rng, reference, errors, limit, length=4):
    """Customers who differ from the extracted bits in as many places as `errors` says."""
    pixels, key, _ = detection(rng, length)
    bits, names = np.array(reference.extract(pixels, key, length)), rng.permutation(NAMES).tolist()
    wrong = [rng.permutation(length) < count for count in errors]
    return pixels, key, {names[i]: (bits ^ each).tolist() for i, each in enumerate(wrong)}, limit


@part("embed_lowest")
def test_worked_fragile_mark(solution):
    """In the handout's example, only the first two pixels change."""
    assert solution.embed_lowest([100, 57, 31, 8], [1, 0, 1]) == [101, 56, 31, 8]


@part("embed_lowest")
def test_fragile_marks(solution, draw):
    """Each bit replaces its pixel's lowest bit, and later pixels do not change."""
    solution.embed_lowest.agrees_on(draw(message, 4))


@part("embed_lowest", corner=True)
def test_full_message(solution, draw):
    """A message can fill every pixel."""
    solution.embed_lowest.agrees_on(draw(message, 3, spare=0))


@part("extract_lowest")
def test_fragile_readings(solution, draw):
    """The message is the lowest bits of the first pixels, in order."""
    solution.extract_lowest.agrees_on([([101, 56, 31, 8], 3), *draw(reading, 4)])


@part("embed")
def test_worked_robust_mark(solution):
    """In the handout's example, every pixel moves by 5."""
    assert solution.embed([100, 102, 101, 99], [1, 0], KEY, 5) == MARKED


@part("embed")
def test_robust_marks(solution, draw):
    """The bits repeat along the image, and each pixel's bit and key give the sign of its change."""
    solution.embed.agrees_on(draw_grid(draw, marking, 2, length=[2, 3]))


@part("embed", corner=True)
def test_clipped_mark(solution, draw):
    """A marked pixel is clipped to the range from 0 to 255."""
    solution.embed.agrees_on(draw_grid(draw, near_the_ends, 2, bit=[0, 1]))


@part("embed", corner="leftovers")
def test_marked_leftovers(solution, draw):
    """Pixels after the last full copy of the bits are marked too."""
    solution.embed.agrees_on(draw(marking, 3, extra=1))


@part("extract")
def test_worked_reading(solution):
    """The handout's marked pixels give back the bits 1 and 0."""
    assert solution.extract(MARKED, KEY, 2) == [1, 0]


@part("extract")
def test_readings(solution, draw):
    """Each bit is the sign of a sum over the pixels that carry it."""
    solution.extract.agrees_on(draw(detection, 4))


@part("extract")
def test_brightness(solution, draw):
    """The exact mean of the whole image is subtracted first."""
    solution.extract.agrees_on(draw_grid(draw, uneven_detection, 4, contrast=[4, 20]))


@part("extract", corner="leftovers")
def test_read_leftovers(solution, draw):
    """Pixels after the last full copy of the bits count in the sums."""
    solution.extract.agrees_on(draw(uneven_detection, 5, rounds=2, extra=2))


@part("block_hashes")
def test_known_digest(solution):
    """The bytes 97, 98 and 99 have the digest of "abc"."""
    assert solution.block_hashes([97, 98, 99], 3) == [ABC]


@part("block_hashes")
def test_hashes(solution, draw):
    """Each block has its own digest, in order."""
    solution.block_hashes.agrees_on(draw_grid(draw, blocks, 2, size=[1, 3]))


@part("block_hashes", corner=True)
def test_short_block(solution, draw):
    """A short last block is hashed as it is."""
    solution.block_hashes.agrees_on(draw_grid(draw, blocks, 2, size=3, count=[0, 1], extra=2))


@part("tampered_blocks")
def test_tampering(solution, reference, draw):
    """A change of one grey level is found in its own block, and in no other."""
    cases = draw_grid(draw, forgery, 1, reference=reference, changed=[(0,), (1,), (0, 1)])
    solution.tampered_blocks.agrees_on(cases)


@part("tampered_blocks")
def test_copied_block(solution):
    """A block that is replaced by a copy of another has changed."""
    assert solution.tampered_blocks([97, 98, 99] * 2, 3, [ABC, "0" * 64]) == [1]


@part("tampered_blocks", corner=True)
def test_untouched(solution, reference, draw):
    """An unchanged image gives an empty list."""
    solution.tampered_blocks.agrees_on(draw(forgery, 3, reference=reference, changed=()))


@part("trace_leak")
def test_worked_leak(solution):
    """The handout's marked pixels belong to the customer with the bits 1 and 0."""
    assert solution.trace_leak(MARKED, KEY, {"ann": [0, 1], "bob": [1, 0]}, 1) == "bob"


@part("trace_leak")
def test_nearest(solution, reference, draw):
    """The customer with the fewest differences is returned, even if others are within the limit."""
    errors = [(1, 2), (2, 1), (2, 0), (4, 1, 2)]
    solution.trace_leak.agrees_on(
        draw_grid(draw, suspects, 1, reference=reference, errors=errors, limit=3)
    )


@part("trace_leak")
def test_nobody(solution, reference, draw):
    """The result is None when the nearest customer is beyond the limit."""
    errors = [(2, 3), (3, 2), (4, 2)]
    solution.trace_leak.agrees_on(
        draw_grid(draw, suspects, 2, reference=reference, errors=errors, limit=1)
    )


@part("trace_leak", convention=True)
def test_at_the_limit(solution, reference, draw):
    """A customer with exactly max_errors differences is returned."""
    for_limit = [draw(suspects, 1, reference=reference, errors=(3, n), limit=n) for n in (0, 1, 2)]
    solution.trace_leak.agrees_on([case for [case] in for_limit])


@part("trace_leak", corner=True)
def test_one_customer(solution, reference, draw):
    """A single customer is returned only within the limit."""
    cases = draw_grid(draw, suspects, 1, reference=reference, errors=[(1,), (3,)], limit=2)
    solution.trace_leak.agrees_on(cases)
