from collections import Counter
from math import exp

from grader.testing import mistake
from reference.naive_bayes import solution
from reference.naive_bayes.solution import Document

Shares = dict[str, float]


@mistake("smooth")
def smoothed_only_the_numerator(counts: Counter[str], vocabulary: set[str], alpha: float) -> Shares:
    """Your probabilities for a class sum to more than 1. The extra sightings are words too."""
    return {word: (counts[word] + alpha) / counts.total() for word in vocabulary}


@mistake("smooth")
def left_alpha_out_of_the_denominator(
    counts: Counter[str], vocabulary: set[str], alpha: float
) -> Shares:
    """Your table is right only for α = 1. How many extra sightings does a class get in all?"""
    total = counts.total() + len(vocabulary)
    return {word: (counts[word] + alpha) / total for word in vocabulary}


@mistake("word_probabilities")
def counted_a_word_once_a_document(
    documents: list[Document], labels: list[str], alpha: float
) -> dict[str, Shares]:
    """You count the documents that hold a word. Here every occurrence counts."""
    return solution.word_probabilities([sorted(set(words)) for words in documents], labels, alpha)


@mistake("log_scores")
def forgot_the_prior(
    priors: Shares, probabilities: dict[str, Shares], document: Document
) -> Shares:
    """Your scores come from the words alone. What should decide for a document with no words?"""
    return solution.log_scores(dict.fromkeys(priors, 1.0), probabilities, document)


@mistake("log_scores")
def scored_a_repeated_word_once(
    priors: Shares, probabilities: dict[str, Shares], document: Document
) -> Shares:
    """You score each different word once. A word is evidence every time that it occurs."""
    return solution.log_scores(priors, probabilities, sorted(set(document)))


@mistake("posterior")
def normalised_the_logarithms(scores: Shares) -> Shares:
    """You divide the scores by their sum, which favours the worst class. They are logarithms."""
    return {label: score / sum(scores.values()) for label, score in scores.items()}


@mistake("posterior")
def exponentiated_without_shifting(scores: Shares) -> Shares:
    """For very low scores all your exponentials are 0, and you divide 0 by 0. Shift them first."""
    total = sum(exp(score) for score in scores.values())
    return {label: exp(score) / total for label, score in scores.items()}
