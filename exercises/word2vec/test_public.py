from functools import partial
from itertools import permutations
from string import ascii_lowercase

import numpy as np

from exercises.shared.case_grid import draw_grid
from grader.testing import part

TEA = ["we", "like", "green", "tea"]
ROYALS = {
    "man": np.array([1.0, 0, 0]),
    "woman": np.array([0.0, 1, 0]),
    "king": np.array([1.0, 0, 1]),
    "queen": np.array([0.0, 1, 1]),
    "prince": np.array([2.0, 0, 1]),
}
# Beside a number of this size, any finite-difference step is either lost or far too large.
HUGE = 1e18
CLOSE_COUNTS = ({"a": 6, "b": 4, "c": 3, "d": 2},)
EQUAL_COUNTS = [
    ({"the": 5, "cat": 2, "sat": 1, "mat": 1},),
    (dict.fromkeys("abcd", 3),),
    ({"a": 1, "b": 2, "c": 3, "d": 3, "e": 6},),
]


def model_size(rng):
    return 100 * int(rng.integers(3, 99)), 10 * int(rng.integers(2, 20))


def passage(rng, length, window):
    """No word occurs twice."""
    return [2 * letter for letter in rng.permutation(list(ascii_lowercase))[:length]], window


def stutter(rng, window):
    """A word is its own neighbour, and one context holds a word twice."""
    (a, b), _ = passage(rng, 2, window)
    return [a, a, b, a], window


def refrain(rng):
    """Two words come back, too far off for any context to hold a word twice."""
    (a, b, c), window = passage(rng, 3, 1)
    return [a, b, c, a, b], window


def sorted_contexts(pairs):
    return sorted((sorted(context), centre) for context, centre in pairs)


def sorted_pairs(pairs):
    return sorted(map(tuple, pairs))


def tenths(rng, *shape):
    return rng.integers(2, 10, shape) * rng.choice([-1, 1], shape) / 10


def sample(rng, dimensions=2, negatives=2):
    return tenths(rng, dimensions), tenths(rng, dimensions), tenths(rng, negatives, dimensions)


def lopsided(rng):
    """Each huge entry meets only zeros, so the scores are small and some gradients are huge."""
    centre, context, negatives = sample(rng, 3, 1)
    centre[:2], context[:2], negatives[0, :2] = (HUGE, 0), (0, HUGE), 0
    return centre, context, negatives


def saturated(rng):
    """The context word scores about −900, and the negatives about 900 and −900."""
    a, b, c = rng.integers(28, 34, 3).astype(float)
    return np.array([30.0, 0]), np.array([-a, 1]), np.array([[b, 2], [-c, 0]])


def frequencies(rng, reference, size):
    """No two groups ever have equal totals, and from five words on the tree is no single chain."""
    while True:
        amounts = (1 + rng.permutation(size**3 // 3 + 4)[:size]).tolist()
        counts = {f"w{i}": amount for i, amount in enumerate(amounts)}
        codes, totals = reference.huffman_codes(counts), {}
        for word, code in codes.items():
            for end in range(1, len(code) + 1):
                totals[code[:end]] = totals.get(code[:end], 0) + counts[word]
        depths = set(map(len, codes.values()))
        is_bushy = size < 5 or (len(depths) > 1 and max(depths) < size - 1)
        if len(set(totals.values())) == len(totals) and is_bushy:
            return (counts,)


def check_lengths(reference, codes, counts):
    assert sorted(codes) == sorted(counts), "the words that have a code"
    assert set("".join(codes.values())) == {"0", "1"}, "the characters in your codes"
    yours, least = (
        sum(count * len(each[word]) for word, count in counts.items())
        for each in (codes, reference.huffman_codes(counts))
    )
    assert yours == least, "your total of count × length"


def check_codes(reference, codes, counts):
    check_lengths(reference, codes, counts)
    clashes = [(a, b) for a, b in permutations(codes.values(), 2) if b.startswith(a)]
    assert len(clashes) == 0, (
        "the number of times that a code is a prefix of another, "
        f"as {clashes[0][0]} is of {clashes[0][1]}"
    )


def riddle(rng, kind, size=5, dimensions=2):
    """An analogy with a clear answer, built around the pitfall of its `kind`.

    "long": a longer vector has the greater dot product, and another one is nearer.
    "a", "b", "c": that given word has the greatest cosine of all.
    "opposed": every candidate has a negative cosine.
    "uneven": the answer changes if a, b and c are normalised first.
    """
    while True:
        rows = rng.integers(-5, 6, (400, size, dimensions)).astype(float)
        lengths = np.linalg.norm(rows, axis=2, keepdims=True).clip(1e-9)
        target, even_target = (x[:, 1] - x[:, 0] + x[:, 2] for x in (rows, rows / lengths))
        along, evenly = (np.einsum("nwd,nd->nw", rows / lengths, x) for x in (target, even_target))
        best = along[:, 3:].argmax(axis=1)
        is_clear = [np.diff(np.sort(x[:, 3:]))[:, -1] > 0.01 for x in (along, evenly)]
        fits = is_clear[0] & is_clear[1] & (lengths.min(axis=(1, 2)) > 0.5)
        fits &= (evenly[:, 3:].argmax(axis=1) != best) == (kind == "uneven")
        fits &= along[:, 3:].max(axis=1) * (-1 if kind == "opposed" else 1) > 0.1
        if kind in ("a", "b", "c"):
            fits &= along[:, "abc".index(kind)] > np.sort(along)[:, -2] + 0.01
        elif kind != "opposed":
            fits &= along[:, 3:].max(axis=1) > along[:, :3].max(axis=1) + 0.01
        dots, nearness = along * lengths[..., 0], -np.linalg.norm(rows - target[:, None], axis=2)
        for rival in {"long": [dots, nearness], "opposed": [dots], "uneven": [dots]}.get(kind, []):
            fits &= rival[:, 3:].max(axis=1) > rival[np.arange(400), 3 + best] + 0.01
        if fits.any():
            names = rng.permutation(list(ascii_lowercase[-size:])).tolist()
            vectors = dict(sorted(zip(names, rows[fits.argmax()], strict=True)))
            return vectors, *names[:3]


def lesson(rng, steps, words=3, dimensions=1, negatives=2):
    """No example names an output row twice, but each shares rows with the one before it."""
    inputs, outputs = tenths(rng, 2, words, dimensions)
    rows = [rng.permutation(words)[: negatives + 1].tolist() for _ in range(steps)]
    centres = rng.permutation(words)[np.arange(steps) % 2].tolist()
    examples = [(centres[i], context, rest) for i, (context, *rest) in enumerate(rows)]
    return inputs, outputs, examples, int(rng.integers(2, 6)) / 10


def repeated_row(rng, of, **options):
    inputs, outputs, [(centre, context, negatives)], rate = lesson(rng, 1, **options)
    negatives[-1] = context if of == "context" else negatives[0]
    return inputs, outputs, [(centre, context, negatives)], rate


@part("matrix_weights")
def test_size(solution, draw):
    """A matrix has one weight for each word and dimension."""
    solution.matrix_weights.agrees_on([(10000, 200), *draw(model_size, 2)])


@part("cbow_pairs")
def test_contexts(solution, draw):
    """A context is the words within the window on both sides, up to the ends of the text."""
    cases = [(TEA, 1), *draw_grid(draw, passage, 1, length=[2, 4], window=[1, 2])]
    solution.cbow_pairs.agrees_on(cases, view=sorted_contexts)


@part("cbow_pairs", corner="repeats")
def test_repeated_words(solution, draw):
    """A context keeps repeated words, even copies of the centre word."""
    cases = draw_grid(draw, stutter, 2, window=[1, 2])
    solution.cbow_pairs.agrees_on(cases, view=sorted_contexts)


@part("skipgram_pairs")
def test_pairs(solution, draw):
    """Each word is paired with every word within the window."""
    cases = [(TEA, 1), *draw_grid(draw, passage, 1, length=[2, 4], window=[1, 2])]
    solution.skipgram_pairs.agrees_on(cases, view=sorted_pairs)


@part("skipgram_pairs", corner="repeats")
def test_repeated_pairs(solution, draw):
    """A pair that occurs twice is listed twice."""
    solution.skipgram_pairs.agrees_on(draw(refrain, 3), view=sorted_pairs)


@part("negative_sampling")
def test_both_scores_zero(solution):
    """In the handout's example both scores are 0, so the loss is 2·ln 2."""
    centre, context, negatives = np.array([1.0, 0]), np.array([0.0, 2]), np.array([[0.0, -1]])
    found = solution.negative_sampling(centre, context, negatives)
    assert found == (2 * np.log(2), [0, -1.5], [-0.5, 0], [[0.5, 0]])


@part("negative_sampling")
def test_loss_and_gradients(solution, draw):
    """The context word and every negative sample add to the loss and to its gradients."""
    cases = draw_grid(draw, sample, 2, negatives=[1, 3])
    solution.negative_sampling.agrees_on(cases, abs=1e-5)


@part("negative_sampling")
def test_huge_gradients(solution, draw):
    """The gradients are exact even where they are too large for finite differences."""
    solution.negative_sampling.agrees_on(draw(lopsided, 3), rel=1e-4, abs=1e-5)


@part("negative_sampling", corner=True)
def test_huge_scores(solution, draw):
    """Dot products near ±1000 give the right loss and gradients."""
    solution.negative_sampling.agrees_on(draw(saturated, 3), abs=1e-4)


@part("huffman_codes")
def test_codes(solution, reference, draw):
    """The codes have the smallest total length, and none is a prefix of another."""
    cases = [({"a": 1, "b": 2, "c": 4},), CLOSE_COUNTS]
    cases += draw_grid(draw, frequencies, 3, reference=reference, size=[5, 7])
    solution.huffman_codes.satisfies(cases, partial(check_codes, reference))


@part("huffman_codes", corner=True)
def test_equal_counts(solution, reference):
    """Words and groups with equal counts can be merged in any order."""
    solution.huffman_codes.satisfies(EQUAL_COUNTS, partial(check_codes, reference))


@part("huffman_codes", corner=True)
def test_two_words(solution, reference, draw):
    """Two words get the codes 0 and 1."""
    cases = draw(frequencies, 3, reference=reference, size=2)
    solution.huffman_codes.satisfies(cases, partial(check_codes, reference))


@part("analogy")
def test_queen(solution):
    """Man is to king as woman is to queen."""
    assert solution.analogy(ROYALS, "man", "king", "woman") == "queen"


@part("analogy")
def test_direction(solution, draw):
    """The answer is the word whose direction is closest, whatever its length."""
    solution.analogy.agrees_on(draw(riddle, 6, kind="long"))


@part("analogy")
def test_given_words(solution, draw):
    """The answer is never one of the three given words."""
    solution.analogy.agrees_on(draw_grid(draw, riddle, 2, kind=["a", "b", "c"]))


@part("analogy", corner=True)
def test_negative_cosines(solution, draw):
    """The greatest cosine is chosen even when it is negative."""
    solution.analogy.agrees_on(draw(riddle, 3, kind="opposed"))


@part("analogy", convention=True)
def test_raw_vectors(solution, draw):
    """The sum b − a + c uses the vectors as they are, not normalised."""
    solution.analogy.agrees_on(draw(riddle, 4, kind="uneven"))


@part("train")
def test_one_step(solution, draw):
    """A step finds all its gradients first, and then updates each vector."""
    solution.train.agrees_on(draw(lesson, 3, steps=1), abs=1e-4)


@part("train")
def test_several_steps(solution, draw):
    """Each example starts from the vectors that the previous example produced."""
    solution.train.agrees_on(draw(lesson, 3, steps=2), abs=1e-4)


@part("train", corner=True)
def test_repeated_rows(solution, draw):
    """A row that one example names twice gets both updates."""
    cases = draw_grid(draw, repeated_row, 3, of=["negative", "context"])
    solution.train.agrees_on(cases, abs=1e-4)
