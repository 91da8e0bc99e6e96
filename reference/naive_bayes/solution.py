"""Naive Bayes."""

from collections import Counter
from math import exp, log

Document = list[str]


def class_priors(labels: list[str]) -> dict[str, float]:
    return {label: count / len(labels) for label, count in Counter(labels).items()}


def smooth(counts: Counter[str], vocabulary: set[str], alpha: float) -> dict[str, float]:
    total = counts.total() + alpha * len(vocabulary)
    return {word: (counts[word] + alpha) / total for word in sorted(vocabulary)}


def word_probabilities(
    documents: list[Document], labels: list[str], alpha: float
) -> dict[str, dict[str, float]]:
    vocabulary = {word for document in documents for word in document}
    counts: dict[str, Counter[str]] = {label: Counter() for label in labels}
    for index, label in enumerate(labels):
        counts[label].update(documents[index])
    return {label: smooth(counts[label], vocabulary, alpha) for label in counts}


def log_scores(
    priors: dict[str, float], probabilities: dict[str, dict[str, float]], document: Document
) -> dict[str, float]:
    return {
        label: log(priors[label]) + sum(log(known[word]) for word in document if word in known)
        for label, known in probabilities.items()
    }


def posterior(scores: dict[str, float]) -> dict[str, float]:
    largest = max(scores.values())
    weights = {label: exp(score - largest) for label, score in scores.items()}
    return {label: weight / sum(weights.values()) for label, weight in weights.items()}


def classify(
    documents: list[Document], labels: list[str], new_documents: list[Document], alpha: float
) -> list[str]:
    priors = class_priors(labels)
    probabilities = word_probabilities(documents, labels, alpha)
    all_scores = [log_scores(priors, probabilities, document) for document in new_documents]
    return [max(scores, key=scores.__getitem__) for scores in all_scores]
