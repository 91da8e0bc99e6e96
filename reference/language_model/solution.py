"""A next-word language model."""

import math
from collections import Counter
from statistics import fmean

Sentence = list[str]
Counts = dict[tuple[str, ...], int]


def ngrams(sentence: Sentence, n: int) -> list[tuple[str, ...]]:
    padded = ["<s>"] * (n - 1) + sentence + ["</s>"]
    return [tuple(padded[start : start + n]) for start in range(len(sentence) + 1)]


def count_ngrams(sentences: list[Sentence], n: int) -> Counts:
    return Counter(gram for sentence in sentences for gram in ngrams(sentence, n))


def followers(counts: Counts, context: tuple[str, ...]) -> dict[str, int]:
    return {gram[-1]: count for gram, count in counts.items() if gram[:-1] == context}


def probability(
    counts: Counts, context: tuple[str, ...], word: str, vocabulary_size: int, k: float
) -> float:
    seen = followers(counts, context)
    return (seen.get(word, 0) + k) / (sum(seen.values()) + k * vocabulary_size)


def next_word(counts: Counts, history: Sentence, n: int) -> str | None:
    seen = followers(counts, ngrams(history, n)[-1][:-1])
    return max(seen, key=seen.__getitem__) if seen else None


def perplexity(probabilities: list[float]) -> float:
    return math.exp(-fmean(map(math.log, probabilities)))


def vocabulary(train: list[Sentence]) -> set[str]:
    return {"</s>", "<unk>"}.union(*train)


def evaluate(train: list[Sentence], test: list[Sentence], n: int, k: float) -> float:
    counts, size = count_ngrams(train, n), len(vocabulary(train))
    # An unknown word has no counts, just as <unk> has none, so it needs no replacing.
    grams = [gram for sentence in test for gram in ngrams(sentence, n)]
    return perplexity([probability(counts, gram[:-1], gram[-1], size, k) for gram in grams])
