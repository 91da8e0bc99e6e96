from functools import partial

import numpy as np

from exercises.shared.case_grid import draw_grid
from exercises.word2vec.test_public import (
    CLOSE_COUNTS,
    EQUAL_COUNTS,
    check_codes,
    check_lengths,
    frequencies,
    lesson,
    lopsided,
    model_size,
    passage,
    refrain,
    repeated_row,
    riddle,
    sample,
    saturated,
    sorted_contexts,
    sorted_pairs,
    stutter,
)
from grader.testing import as_array, part

WORDS, DIMENSIONS, EXAMPLES = 18, 8, 600
VOCABULARY = {"size": 9, "dimensions": 3}
TABLES = {"words": 5, "dimensions": 4, "negatives": 3}


def passages(draw):
    return draw_grid(draw, passage, 1, length=[2, 9], window=[1, 2, 3])


def check_sampling(solution, draw, view):
    cases = draw_grid(draw, sample, 2, dimensions=4, negatives=[1, 3, 4]) + draw(lopsided, 1)
    solution.negative_sampling.agrees_on(cases, view=view, rel=1e-4, abs=1e-5)


def many_frequencies(draw, reference):
    cases = draw(frequencies, 6, reference=reference, size=10)
    return [CLOSE_COUNTS, *cases, *draw(frequencies, 2, reference=reference, size=40)]


def topical_text(rng):
    """Examples whose context word is nearly always of the centre's topic. None repeats a row."""
    topics = rng.permutation(WORDS).reshape(3, -1)
    rows = rng.integers(3, size=(EXAMPLES, 1))
    pairs = topics[rows, rng.integers(WORDS // 3, size=(EXAMPLES, 2))]
    pairs[::20, 1] = rng.integers(WORDS, size=EXAMPLES // 20)
    offsets = 1 + rng.random((EXAMPLES, WORDS - 1)).argsort()[:, :3]
    negatives = ((pairs[:, 1:] + offsets) % WORDS).tolist()
    examples = [(v, u, negatives[i]) for i, (v, u) in enumerate(pairs.tolist())]
    inputs, outputs = rng.normal(0, 0.1, size=(2, WORDS, DIMENSIONS))
    return (inputs, outputs, examples, 0.15), np.argsort(topics.ravel()) // (WORDS // 3)


def well_placed(inputs, topic):
    """How many words have a nearest neighbour, by cosine, of their own topic."""
    vectors = as_array(inputs, (WORDS, DIMENSIONS))
    closeness = vectors @ vectors.T / np.linalg.norm(vectors, axis=1)
    np.fill_diagonal(closeness, -np.inf)
    return int(np.sum(topic[closeness.argmax(axis=1)] == topic))


def learnable_text(rng, reference):
    """A text on which right training places every word, so that the pass mark has room to spare."""
    while True:
        case, topic = topical_text(rng)
        if well_placed(reference.train(*case)[0], topic) == WORDS:
            return case, topic


@part("matrix_weights")
def test_size(solution, draw):
    """A matrix has one weight for each word and dimension."""
    solution.matrix_weights.agrees_on(draw(model_size, 3))


@part("cbow_pairs")
def test_contexts(solution, draw):
    """A context is the words within the window on both sides, up to the ends of the text."""
    solution.cbow_pairs.agrees_on(passages(draw), view=sorted_contexts)


@part("cbow_pairs", corner="repeats")
def test_repeated_words(solution, draw):
    """A context keeps repeated words, even copies of the centre word."""
    cases = draw_grid(draw, stutter, 1, window=[1, 2])
    solution.cbow_pairs.agrees_on(cases, view=sorted_contexts)


@part("skipgram_pairs")
def test_pairs(solution, draw):
    """Each word is paired with every word within the window."""
    solution.skipgram_pairs.agrees_on(passages(draw), view=sorted_pairs)


@part("skipgram_pairs", corner="repeats")
def test_repeated_pairs(solution, draw):
    """A pair that occurs twice is listed twice."""
    solution.skipgram_pairs.agrees_on(draw(refrain, 2), view=sorted_pairs)


@part("negative_sampling")
def test_loss(solution, draw):
    """The context word and every negative sample add to the loss."""
    check_sampling(solution, draw, lambda answer: answer[0])


@part("negative_sampling")
def test_centre_gradient(solution, draw):
    """The centre vector's gradient is exact, even when it is very large."""
    check_sampling(solution, draw, lambda answer: answer[1])


@part("negative_sampling")
def test_output_gradients(solution, draw):
    """The gradients of the context and negative vectors are exact, even when very large."""
    check_sampling(solution, draw, lambda answer: answer[2:])


@part("negative_sampling", corner=True)
def test_huge_scores(solution, draw):
    """Dot products near ±1000 give the right loss and gradients."""
    solution.negative_sampling.agrees_on(draw(saturated, 2), abs=1e-4)


@part("huffman_codes")
def test_lengths(solution, reference, draw):
    """The codes have the smallest possible total of count × length."""
    cases = many_frequencies(draw, reference)
    solution.huffman_codes.satisfies(cases, partial(check_lengths, reference))


@part("huffman_codes")
def test_prefixes(solution, reference, draw):
    """The codes are optimal, and none is a prefix of another."""
    cases = many_frequencies(draw, reference)
    solution.huffman_codes.satisfies(cases, partial(check_codes, reference))


@part("huffman_codes", corner=True)
def test_equal_counts(solution, reference):
    """Words and groups with equal counts can be merged in any order."""
    cases = [*EQUAL_COUNTS, ({f"w{i}": 1 + i % 3 for i in range(20)},)]
    solution.huffman_codes.satisfies(cases, partial(check_codes, reference))


@part("huffman_codes", corner=True)
def test_two_words(solution, reference, draw):
    """Two words get the codes 0 and 1."""
    cases = draw(frequencies, 2, reference=reference, size=2)
    solution.huffman_codes.satisfies(cases, partial(check_codes, reference))


@part("analogy")
def test_direction(solution, draw):
    """The answer is the word whose direction is closest, whatever its length."""
    solution.analogy.agrees_on(draw(riddle, 12, kind="long", **VOCABULARY))


@part("analogy")
def test_given_words(solution, draw):
    """The answer is never one of the three given words."""
    cases = draw_grid(draw, riddle, 3, kind=["a", "b", "c", "long"], **VOCABULARY)
    solution.analogy.agrees_on(cases)


@part("analogy", corner=True)
def test_negative_cosines(solution, draw):
    """The greatest cosine is chosen even when it is negative."""
    solution.analogy.agrees_on(draw(riddle, 14, kind="opposed"))


@part("analogy", convention=True)
def test_raw_vectors(solution, draw):
    """The sum b − a + c uses the vectors as they are, not normalised."""
    solution.analogy.agrees_on(draw(riddle, 6, kind="uneven", **VOCABULARY))


@part("train")
def test_one_step(solution, draw):
    """A step finds all its gradients first, and then updates each vector."""
    solution.train.agrees_on(draw(lesson, 3, steps=1, **TABLES), abs=1e-4)


@part("train")
def test_topics_emerge(solution, reference, draw):
    """Each step continues from the previous one, and words of one topic get similar vectors."""
    solution.train.agrees_on(draw(lesson, 3, steps=6, **TABLES), abs=1e-4)
    [(case, topic)] = draw(learnable_text, 1, reference=reference)
    inputs, _ = solution.train(*case)
    assert well_placed(inputs, topic) >= 16, (
        "the number of words, out of 18, whose nearest neighbour has the same topic"
    )


@part("train", corner=True)
def test_repeated_rows(solution, draw):
    """A row that one example names twice gets both updates."""
    cases = draw_grid(draw, repeated_row, 2, of=["negative", "context"], **TABLES)
    solution.train.agrees_on(cases, abs=1e-4)
