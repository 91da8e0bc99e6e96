"""Word vectors."""

import heapq

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Example = tuple[int, int, list[int]]


def matrix_weights(words: int, dimensions: int) -> int:
    return words * dimensions


def cbow_pairs(tokens: list[str], window: int) -> list[tuple[list[str], str]]:
    return [
        (tokens[:i][-window:] + tokens[i + 1 :][:window], centre) for i, centre in enumerate(tokens)
    ]


def skipgram_pairs(tokens: list[str], window: int) -> list[tuple[str, str]]:
    return [(centre, word) for context, centre in cbow_pairs(tokens, window) for word in context]


def negative_sampling(
    centre: Array, context: Array, negatives: Array
) -> tuple[float, Array, Array, Array]:
    true, false = context @ centre, negatives @ centre
    loss = np.logaddexp(0, -true) + np.logaddexp(0, false).sum()
    pull, push = sigmoid(true) - 1, sigmoid(false)
    return float(loss), pull * context + push @ negatives, pull * centre, np.outer(push, centre)


def sigmoid(x: Array) -> Array:
    return np.exp(-np.logaddexp(0, -x))


def huffman_codes(counts: dict[str, int]) -> dict[str, str]:
    codes = dict.fromkeys(counts, "")
    groups = sorted((count, [word]) for word, count in counts.items())
    while len(groups) > 1:
        total, merged = 0, []
        for bit in "01":
            count, words = heapq.heappop(groups)
            total += count
            merged += words
            for word in words:
                codes[word] = bit + codes[word]
        heapq.heappush(groups, (total, merged))
    return codes


def closeness(vector: Array, target: Array) -> float:
    """The cosine, but for the target's length, which is the same for every word."""
    return float(vector @ target / np.linalg.norm(vector))


def analogy(vectors: dict[str, Array], a: str, b: str, c: str) -> str:
    target = vectors[b] - vectors[a] + vectors[c]
    return max(vectors.keys() - {a, b, c}, key=lambda word: closeness(vectors[word], target))


def train(
    inputs: Array, outputs: Array, examples: list[Example], rate: float
) -> tuple[Array, Array]:
    inputs, outputs = inputs.copy(), outputs.copy()
    for centre, context, negatives in examples:
        _, d_centre, d_context, d_negatives = negative_sampling(
            inputs[centre], outputs[context], outputs[negatives]
        )
        inputs[centre] -= rate * d_centre
        outputs[context] -= rate * d_context
        np.subtract.at(outputs, negatives, rate * d_negatives)
    return inputs, outputs
