from itertools import pairwise

import numpy as np

from grader.testing import part

TEA = ["we", "like", "green", "tea"]
ROYALS = {
    "man": np.array([1.0, 0.1, 0.0]),
    "woman": np.array([1.0, -0.1, 0.0]),
    "king": np.array([1.0, 0.1, 1.0]),
    "queen": np.array([0.8, -0.5, 1.0]),
    "castle": np.array([1.0, 3.0, 4.0]),
}


def passage(rng, longest=6):
    tokens = rng.choice(list("abcde"), size=rng.integers(2, longest + 1)).tolist()
    return tokens, int(rng.integers(1, 4))


def sorted_contexts(pairs):
    return sorted((sorted(context), centre) for context, centre in pairs)


def sorted_pairs(pairs):
    return sorted(map(tuple, pairs))


def sample(rng, dimensions=2):
    centre, context, *negatives = rng.normal(size=(rng.integers(3, 6), dimensions)).round(2)
    return centre, context, np.array(negatives)


def frequencies(rng, reference, size=6):
    counts = {f"w{i}": int(count) for i, count in enumerate(rng.integers(1, 9, size=size) ** 2)}
    codes = reference.huffman_codes(counts)
    return counts, sum(count * len(codes[word]) for word, count in counts.items())


def check_codes(solution, counts, fewest):
    codes = solution.huffman_codes(counts)
    assert sorted(codes) == sorted(counts), "give a code for each word"
    assert set("".join(codes.values())) == {"0", "1"}, "a code is a string of 0 and 1"
    decisions = sum(count * len(codes[word]) for word, count in counts.items())
    assert decisions == fewest, "the total of count × length must be the least possible"
    prefix_free = not any(b.startswith(a) for a, b in pairwise(sorted(codes.values())))
    assert prefix_free, "no code may begin another"


def riddle(rng, size=7, dimensions=3):
    while True:
        rows = rng.normal(size=(size, dimensions)).round(2)
        a, b, c = rng.permutation(size)[:3]
        along = rows @ (rows[b] - rows[a] + rows[c]) / np.sqrt((rows**2).sum(axis=1))
        if np.diff(np.sort(along)).min() > 1e-3:
            return {f"w{i}": row for i, row in enumerate(rows)}, f"w{a}", f"w{b}", f"w{c}"


def lesson(rng, words=3, steps=3):
    inputs, outputs = rng.normal(0, 0.7, size=(2, words, 2)).round(2)
    examples = [(v, u, rest) for v, u, *rest in rng.integers(words, size=(steps, 5)).tolist()]
    return inputs, outputs, examples, round(rng.uniform(0.1, 0.4), 2)


@part("training_pairs")
def test_size(solution):
    """10,000 words in 200 dimensions make 2,000,000 weights in each matrix."""
    assert solution.matrix_weights(10_000, 200) == 2_000_000


@part("training_pairs")
def test_pairs(solution, draw):
    """The handout's sentence, a repeated word and random texts."""
    cases = [(TEA, 1), (TEA, 2), (["very", "very", "hot"], 1), *draw(passage, 4)]
    solution.cbow_pairs.agrees_on(cases, view=sorted_contexts)
    solution.skipgram_pairs.agrees_on(cases, view=sorted_pairs)


@part("negative_sampling")
def test_both_scores_zero(solution):
    """The handout's loss and slopes."""
    found = solution.negative_sampling(
        np.array([1.0, 0]), np.array([0.0, 2]), np.array([[0.0, -1]])
    )
    assert found == (2 * np.log(2), [0, -1.5], [-0.5, 0], [[0.5, 0]])


@part("negative_sampling")
def test_random_samples(solution, draw):
    """Random vectors, and dot products of ±900."""
    huge = np.array([30.0, 0]), np.array([-30.0, 1]), np.array([[30.0, 2], [-30.0, 0]])
    solution.negative_sampling.agrees_on([*draw(sample, 4), huge], abs=1e-5)


@part("huffman_codes")
def test_codes(solution, reference, draw):
    """The handout's 15 decisions, equal counts and random counts. Then two words."""
    check_codes(solution, {"the": 5, "cat": 2, "sat": 1, "mat": 1}, 15)
    check_codes(solution, dict.fromkeys("abcd", 3), 24)
    for case in draw(frequencies, 5, reference=reference):
        check_codes(solution, *case)
    check_codes(solution, {"yes": 3, "no": 1}, 4)


@part("analogy")
def test_analogies(solution, draw):
    """Man is to king as woman is to queen. Then random vectors."""
    solution.analogy.agrees_on([(ROYALS, "man", "king", "woman"), *draw(riddle, 10)])


@part("train")
def test_a_few_steps(solution, draw):
    """A few steps on random vectors, with repeated rows."""
    solution.train.agrees_on(draw(lesson, 2, steps=1) + draw(lesson, 3), abs=1e-4)
