from collections import Counter

import numpy as np


def ngrams(sentence, n):
    context = ("<s>",) * (n - 1)
    for word in [*sentence, "</s>"]:
        yield (*context, word)
        context = (*context, word)[1:]


def count_ngrams(sentences, n):
    return Counter(gram for sentence in sentences for gram in ngrams(sentence, n))


def followers(counts, context):
    return {gram[-1]: count for gram, count in counts.items() if gram[:-1] == context}


def probability(counts, context, word, vocabulary_size, k):
    seen = followers(counts, context)
    return (seen.get(word, 0) + k) / (sum(seen.values()) + k * vocabulary_size)


def next_word(counts, history, n):
    seen = followers(counts, list(ngrams(history, n))[-1][:-1])
    return max(seen, key=lambda word: (seen[word], word), default=None)


def perplexity(probabilities):
    return np.prod(np.array(probabilities) ** (-1 / len(probabilities)))


def evaluate(train, test, n, k):
    words = [word for sentence in train for word in sentence]
    counts = count_ngrams(train, n)
    return perplexity(
        [
            probability(counts, gram[:-1], gram[-1], len(set(words)) + 2, k)
            for sentence in test
            for gram in ngrams([word if word in words else "<unk>" for word in sentence], n)
        ]
    )
