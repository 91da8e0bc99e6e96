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
TOPICS = ["sport", "art", "news", "food"]
WORDS = [a + b + c for c in ("", "n", "ng", "r") for b in "aeiou" for a in "bdfghklmnpstwz"]
SMALL_CORPORA = [(MESSAGES, LABELS, [[]], 1.0), (MESSAGES[:1], LABELS[:1], [["lunch"]], 1.0)]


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


def labels_alone(rng, size):
    return ([TOPICS[topic] for topic in rng.integers(3, size=size)],)


def training(rng, size, topics=2, words=5, longest=4):
    return *corpus(rng, size, topics, words, longest), int(rng.choice([1, 3, 4, 6])) / 2


def scoring(rng, length, topics=2):
    def shares(names):
        counts = 1 + rng.multinomial(100 - len(names), rng.dirichlet(np.ones(len(names))))
        return dict(zip(names, (counts / 100).tolist(), strict=True))

    probabilities = {topic: shares(WORDS[:4]) for topic in TOPICS[:topics]}
    document = [WORDS[word] for word in rng.integers(5, size=length)]
    return shares(TOPICS[:topics]), probabilities, document


def scores_near(rng, level):
    """Quarters, so that a float of any width holds them exactly."""
    return ({topic: level - int(rng.integers(1, 20)) / 4 for topic in TOPICS[:3]},)


def labelling(rng, reference, size, new, **options):
    """The arguments of `classify`, then the true labels. Close calls are left out."""
    documents, labels, alpha = training(rng, size + new, **options)
    priors = reference.class_priors(labels[:size])
    probabilities = reference.word_probabilities(documents[:size], labels[:size], alpha)
    clear = []
    for index in range(size, size + new):
        scores = sorted(reference.log_scores(priors, probabilities, documents[index]).values())
        if len(scores) == 1 or scores[-1] - scores[-2] > 0.01:
            clear.append(index)
    unseen = [documents[index] for index in clear]
    return documents[:size], labels[:size], unseen, alpha, [labels[index] for index in clear]


@part("class_priors")
def test_priors(solution, draw):
    """The worked example's 1/3 and 2/3, and random labels. Then a single label."""
    assert solution.class_priors(LABELS) == PRIORS
    solution.class_priors.agrees_on(draw(labels_alone, 3, size=7))
    solution.class_priors.agrees_on([(["spam"],)])


@part("word_probabilities")
def test_worked_table(solution):
    """The worked example's table."""
    assert solution.word_probabilities(MESSAGES, LABELS, 1.0) == PROBABILITIES


@part("word_probabilities")
def test_random_tables(solution, draw):
    """Random documents, and other values of α."""
    solution.word_probabilities.agrees_on([*draw(training, 4, size=4), (MESSAGES, LABELS, 0.5)])


@part("log_scores")
def test_worked_scores(solution):
    """The message "win cash now" scores ln(1/32) and ln(1/75)."""
    assert solution.log_scores(PRIORS, PROBABILITIES, ["win", "cash", "now"]) == SCORES


@part("log_scores")
def test_random_scores(solution, draw):
    """Repeated words, unknown words, no words, and so many that a product would be 0."""
    edges = [(PRIORS, PROBABILITIES, document) for document in ([], ["today"] * 500)]
    solution.log_scores.agrees_on(draw(scoring, 5, length=6) + edges, rel=1e-4)


@part("posterior")
def test_worked_posterior(solution):
    """The worked example is spam with probability 75/107."""
    assert solution.posterior(SCORES) == {"spam": 75 / 107, "ham": 32 / 107}


@part("posterior")
def test_extreme_scores(solution, draw):
    """Ordinary scores, very low ones, and scores that are far apart."""
    cases = draw(scores_near, 2, level=0) + draw(scores_near, 2, level=-2000)
    solution.posterior.agrees_on([*cases, ({"spam": -3000.0, "ham": -5.0},)], abs=1e-4)


@part("classify")
def test_worked_labels(solution):
    """The worked example, a message about lunch, an unknown word, and a very long message."""
    new = [["win", "cash", "now"], ["lunch", "cash"], ["now"]]
    assert solution.classify(MESSAGES, LABELS, new, 1.0) == ["spam", "ham", "ham"]
    assert solution.classify(MESSAGES, LABELS, [["win"] * 800, ["for"] * 800], 1.0) == LABELS[:2]


@part("classify")
def test_random_corpora(solution, reference, draw):
    """Small random corpora. Then an empty document, and a single class."""
    cases = draw(labelling, 8, reference=reference, size=6, new=6)
    solution.classify.agrees_on([case[:-1] for case in cases])
    solution.classify.agrees_on(SMALL_CORPORA)
