from math import log

import numpy as np

from grader.testing import part

MESSAGES = [["win", "cash", "win"], ["lunch", "today"], ["cash", "for", "lunch"]]
LABELS = ["spam", "ham", "ham"]
PRIORS = {"spam": 1 / 3, "ham": 2 / 3}
PROBABILITIES = {
    "spam": {"win": 0.375, "cash": 0.25, "lunch": 0.125, "today": 0.125, "for": 0.125},
    "ham": {"win": 0.1, "cash": 0.2, "lunch": 0.3, "today": 0.2, "for": 0.2},
}
SCORES = {"spam": log(1 / 32), "ham": log(1 / 75)}
# Four decimals are enough here, since rounding has a test of its own.
ROUGHLY = {"abs": 6e-5}
TOPICS = ["sport", "art", "news", "food"]
WORDS = [a + b + c for c in ("", "n", "ng", "r") for b in "aeiou" for a in "bdfghklmnpstwz"]


def corpus(rng, size, topics, words, longest):
    """Documents and labels. Each topic has its own taste in words, and some topics are commoner."""
    tastes = rng.dirichlet(np.full(words, 0.6), size=topics)
    classes = rng.choice(topics, size=size, p=rng.dirichlet(np.full(topics, 6.0)))
    lengths = rng.integers(longest // 3, longest + 1, size=size)
    documents = [
        [WORDS[word] for word in rng.choice(words, size=length, p=tastes[topic])]
        for topic, length in zip(classes, lengths, strict=True)
    ]
    return documents, [TOPICS[topic] for topic in classes]


def labels_alone(rng, counts):
    labels = np.repeat(rng.permutation(TOPICS)[: len(counts)], counts)
    return (rng.permutation(labels).tolist(),)


def training(rng, size, alpha, topics=2, words=3, longest=3):
    """Every topic occurs, one lacks a word that another has, and a document repeats a word."""
    while True:
        documents, labels = corpus(rng, size, topics, words, longest)
        seen = {label: set() for label in labels}
        for document, label in zip(documents, labels, strict=True):
            seen[label].update(document)
        repeats = any(len(set(document)) < len(document) for document in documents)
        if repeats and len(seen) == topics and len(set(map(frozenset, seen.values()))) > 1:
            return documents, labels, alpha


def scoring(rng, document, topics=2):
    """The document is given as indices. Words 0 to 2 are in the vocabulary."""

    def shares(names):
        tenths = {2: [3, 7], 3: [1, 3, 6]}[len(names)]
        return dict(zip(names, (rng.permutation(tenths) / 10).tolist(), strict=True))

    words = rng.permutation(WORDS[:14]).tolist()
    probabilities = {topic: shares(words[:3]) for topic in TOPICS[:topics]}
    return shares(TOPICS[:topics]), probabilities, [words[index] for index in document]


def scores_near(rng, level, topics=2):
    """Different quarters, so that a float of any width holds them exactly."""
    quarters = (1 + rng.permutation(19)[:topics]).tolist()
    return ({topic: level - count / 4 for topic, count in zip(TOPICS, quarters, strict=False)},)


def clear_calls(reference, documents, labels, new, alpha):
    """The new documents whose best class leads by enough for any arithmetic to agree."""
    priors = reference.class_priors(labels)
    probabilities = reference.word_probabilities(documents, labels, alpha)
    scores = [sorted(reference.log_scores(priors, probabilities, each).values()) for each in new]
    return [
        each for each, (*_, second, first) in zip(new, scores, strict=True) if first > second + 0.01
    ]


def labelling(rng, reference, size, new, alpha=1.0, longest=3, **options):
    """The new documents hold only known words, and do not all get the same label."""
    while True:
        documents, labels, _ = training(rng, size, alpha, longest=longest, **options)
        vocabulary = sorted({word for document in documents for word in document})
        unseen = [rng.choice(vocabulary, rng.integers(1, longest + 1)).tolist() for _ in range(new)]
        case = documents, labels, clear_calls(reference, documents, labels, unseen, alpha), alpha
        if len(set(reference.classify(*case))) > 1:
            return case


def close_calls(rng, alpha):
    """The priors decide the first new document at α = 1. A smaller or larger α changes a label."""
    a, b = rng.permutation(WORDS[:14])[:2].tolist()
    rare, common = rng.permutation(TOPICS)[:2].tolist()
    return [[b], [a], [a], [a]], [rare, common, common, common], [[b, a], [b], [a], [b, b]], alpha


def long_messages(count):
    return MESSAGES, LABELS, [["win"] * count, ["for"] * count], 1.0


@part("class_priors")
def test_priors(solution, draw):
    """A prior is the class's fraction of the labels: 1/3 and 2/3 in the worked example."""
    cases = draw(labels_alone, 2, counts=[1, 3]) + draw(labels_alone, 1, counts=[2, 2, 1])
    solution.class_priors.agrees_on([(LABELS,), *cases, (["spam"],)])


@part("word_probabilities")
def test_every_occurrence(solution, draw):
    """Every occurrence of a word counts, in all the documents of its class."""
    solution.word_probabilities.agrees_on(draw(training, 4, size=3, alpha=1.0), **ROUGHLY)


@part("word_probabilities")
def test_worked_table(solution):
    """Every class adds one to the count of every word of the vocabulary, as in the handout."""
    assert solution.word_probabilities(MESSAGES, LABELS, 1.0) == PROBABILITIES


@part("word_probabilities")
def test_other_alphas(solution, draw):
    """A class's probabilities sum to 1 for any α."""
    cases = draw(training, 2, size=2, alpha=0.5) + draw(training, 2, size=2, alpha=2.0)
    solution.word_probabilities.agrees_on(cases, **ROUGHLY)


@part("word_probabilities", convention=True)
def test_not_rounded(solution, draw):
    """The probabilities are not rounded."""
    solution.word_probabilities.agrees_on(draw(training, 3, alpha=0.001, size=2), abs=1e-9)


@part("word_probabilities", convention=True)
def test_exact_words(solution):
    """Words are used exactly as they are, including capital letters."""
    solution.word_probabilities.agrees_on([([["Win", "win"], ["win!"]], ["spam", "ham"], 1.0)])


@part("log_scores")
def test_each_word(solution, draw):
    """A score adds the logarithms of the prior and of each word, as often as it occurs."""
    cases = draw(scoring, 2, document=[0]) + draw(scoring, 4, document=[0, 1, 0])
    solution.log_scores.agrees_on(cases, rel=1e-4)


@part("log_scores")
def test_worked_scores(solution):
    """The message "win cash" scores ln(1/32) as spam and ln(1/75) as ham."""
    assert solution.log_scores(PRIORS, PROBABILITIES, ["win", "cash"]) == SCORES


@part("log_scores", convention=True)
def test_unknown_words(solution, draw):
    """A word outside the vocabulary is skipped."""
    worked = PRIORS, PROBABILITIES, ["win", "cash", "now"]
    solution.log_scores.agrees_on([worked, *draw(scoring, 2, document=[3, 0])], rel=1e-4)


@part("log_scores", corner=True)
def test_empty_document(solution, draw):
    """An empty document is scored by the priors alone."""
    solution.log_scores.agrees_on(draw(scoring, 1, document=[]), rel=1e-4)


@part("log_scores", corner="underflow")
def test_long_document(solution):
    """A score stays finite when the product of the probabilities is too small for a float."""
    solution.log_scores.agrees_on([(PRIORS, PROBABILITIES, ["today"] * 500)], rel=1e-4)


@part("posterior")
def test_worked_posterior(solution):
    """The worked example is spam with probability 75/107."""
    assert solution.posterior(SCORES) == {"spam": 75 / 107, "ham": 32 / 107}


@part("posterior")
def test_shares(solution, draw):
    """A class's probability is proportional to the exponential of its score."""
    solution.posterior.agrees_on(
        draw(scores_near, 3, level=0) + draw(scores_near, 1, level=0, topics=3)
    )


@part("posterior", corner="underflow")
def test_low_scores(solution, draw):
    """Scores far below −1000 give the same probabilities as higher ones with the same gaps."""
    solution.posterior.agrees_on(draw(scores_near, 3, level=-2000), abs=1e-4)


@part("posterior", corner=True)
def test_distant_scores(solution):
    """A score far below the others gets probability 0."""
    cases = [({"spam": -3000.0, "ham": -5.0},), ({"spam": -5.0, "ham": -3000.0},)]
    solution.posterior.agrees_on(cases, abs=1e-4)


@part("classify")
def test_worked_labels(solution):
    """Each new document gets its highest-scoring class: "win cash" is spam."""
    new = [["win", "cash"], ["lunch", "cash"]]
    assert solution.classify(MESSAGES, LABELS, new, 1.0) == ["spam", "ham"]


@part("classify")
def test_priors_and_words(solution, reference, draw):
    """The priors and the words both count towards a label."""
    cases = draw(close_calls, 1, alpha=1.0) + draw(labelling, 4, reference=reference, size=3, new=3)
    solution.classify.agrees_on(cases)


@part("classify")
def test_smoothing_decides(solution, draw):
    """The given α is used, and can change a label."""
    cases = draw(close_calls, 1, alpha=0.1) + draw(close_calls, 1, alpha=5.0)
    solution.classify.agrees_on(cases)


@part("classify", corner="underflow")
def test_long_messages(solution):
    """A very long document gets the right label, though its probabilities are all near 0."""
    solution.classify.agrees_on([long_messages(800)])


@part("classify", corner=True)
def test_one_class(solution):
    """With only one class, every document gets it."""
    solution.classify.agrees_on([(MESSAGES[:1], LABELS[:1], [["win"], ["cash"]], 1.0)])
