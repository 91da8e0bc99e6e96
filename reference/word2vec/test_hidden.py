import numpy as np

from exercises.word2vec.test_public import (
    check_codes,
    frequencies,
    lesson,
    passage,
    riddle,
    sample,
    sorted_contexts,
    sorted_pairs,
)
from grader.testing import as_array, part

WORDS, DIMENSIONS = 24, 8


def model_size(rng):
    return tuple(rng.integers(50, 300, size=2).tolist())


def saturated(rng):
    centre = np.array([30.0, 0])
    return centre, rng.uniform(-33, -28, size=2), rng.choice([-1, 1], (3, 2)) * rng.uniform(28, 33)


def topical_text(rng):
    """Examples whose context word is nearly always of the centre's topic."""
    topics = rng.permutation(WORDS).reshape(3, -1)
    rows = rng.integers(3, size=(1200, 1))
    pairs = topics[rows, rng.integers(WORDS // 3, size=(1200, 2))]
    pairs[::20, 1] = rng.integers(WORDS, size=60)
    examples = [(v, u, rng.integers(WORDS, size=3).tolist()) for v, u in pairs.tolist()]
    inputs, outputs = rng.normal(0, 0.1, size=(2, WORDS, DIMENSIONS))
    return (inputs, outputs, examples, 0.1), np.argsort(topics.ravel()) // (WORDS // 3)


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


@part("training_pairs")
def test_fresh_pairs(solution, draw):
    """Fresh model sizes, texts and windows."""
    solution.matrix_weights.agrees_on(draw(model_size, 3))
    cases = draw(passage, 8, longest=20)
    solution.cbow_pairs.agrees_on(cases, view=sorted_contexts)
    solution.skipgram_pairs.agrees_on(cases, view=sorted_pairs)


@part("negative_sampling")
def test_fresh_samples(solution, draw):
    """Fresh vectors, some with very large dot products."""
    cases = draw(sample, 8, dimensions=5) + draw(saturated, 2)
    solution.negative_sampling.agrees_on(cases, abs=1e-4)


@part("huffman_codes")
def test_fresh_codes(solution, reference, draw):
    """Fresh counts of up to 100 words."""
    for size, count in (2, 1), (12, 6), (100, 1):
        for case in draw(frequencies, count, reference=reference, size=size):
            check_codes(solution, *case)


@part("analogy")
def test_fresh_analogies(solution, draw):
    """Fresh vectors."""
    solution.analogy.agrees_on(draw(riddle, 30, size=14, dimensions=4))


@part("train")
def test_fresh_steps(solution, draw):
    """A few steps on fresh vectors."""
    solution.train.agrees_on(draw(lesson, 5, words=5, steps=8), abs=1e-4)


@part("train")
def test_topics_emerge(solution, reference, draw):
    """After 1,200 examples, at least 22 of 24 words lie closest to a word of their own topic."""
    for case, topic in draw(learnable_text, 1, reference=reference):
        inputs, _ = solution.train(*case)
        assert well_placed(inputs, topic) >= 22, "too many words lie outside their topic"
