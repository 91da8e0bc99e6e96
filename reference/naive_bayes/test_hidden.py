from exercises.naive_bayes.test_public import (
    ROUGHLY,
    close_calls,
    labelling,
    labels_alone,
    long_messages,
    scores_near,
    scoring,
    training,
)
from grader.testing import part
from reference.naive_bayes import solution as model

SMALL = {"size": 8, "topics": 3, "words": 10, "longest": 6}


def scores_far_apart(rng, first):
    (scores,) = scores_near(rng, level=-3)
    return ({"food": -5000.0, **scores} if first else {**scores, "food": -5000.0},)


@part("class_priors")
def test_priors(solution, draw):
    """A prior is the class's fraction of the labels."""
    cases = draw(labels_alone, 2, counts=[3, 7, 13]) + draw(labels_alone, 1, counts=[1, 4, 4, 8])
    solution.class_priors.agrees_on(cases + draw(labels_alone, 1, counts=[1]))


@part("word_probabilities")
def test_every_occurrence(solution, draw):
    """Every occurrence of a word counts, and every class has the whole vocabulary."""
    solution.word_probabilities.agrees_on(draw(training, 4, alpha=1.0, **SMALL), **ROUGHLY)


@part("word_probabilities")
def test_other_alphas(solution, draw):
    """A class's probabilities sum to 1 for any α."""
    cases = draw(training, 2, alpha=0.3, **SMALL) + draw(training, 2, alpha=2.5, **SMALL)
    solution.word_probabilities.agrees_on(cases, **ROUGHLY)


@part("word_probabilities", convention=True)
def test_not_rounded(solution, draw):
    """The probabilities are not rounded."""
    solution.word_probabilities.agrees_on(draw(training, 3, alpha=0.001, **SMALL), abs=1e-9)


@part("word_probabilities", convention=True)
def test_exact_words(solution):
    """Words are used exactly as they are, including capital letters."""
    solution.word_probabilities.agrees_on([([["Art", "art"], ["a", "art."]], ["x", "y"], 1.0)])


@part("log_scores")
def test_prior_and_words(solution, draw):
    """A score adds the logarithms of the prior and of each word."""
    cases = draw(scoring, 2, document=[0, 1, 2], topics=3) + draw(scoring, 3, document=[1])
    solution.log_scores.agrees_on(cases, rel=1e-4)


@part("log_scores")
def test_repeated_words(solution, draw):
    """A word counts as often as it occurs."""
    cases = draw(scoring, 4, document=[0, 1, 0, 0, 1], topics=3)
    solution.log_scores.agrees_on(cases, rel=1e-4)


@part("log_scores", convention=True)
def test_unknown_words(solution, draw):
    """A word outside the vocabulary is skipped."""
    solution.log_scores.agrees_on(draw(scoring, 2, document=[0, 3, 1, 4]), rel=1e-4)


@part("log_scores", corner=True)
def test_empty_document(solution, draw):
    """An empty document is scored by the priors alone."""
    solution.log_scores.agrees_on(draw(scoring, 1, document=[], topics=3), rel=1e-4)


@part("log_scores", corner="underflow")
def test_long_document(solution, draw):
    """A score stays finite when the product of the probabilities is too small for a float."""
    solution.log_scores.agrees_on(draw(scoring, 1, document=[0, 1, 2] * 250), rel=1e-4)


@part("posterior")
def test_shares(solution, draw):
    """A class's probability is proportional to the exponential of its score."""
    solution.posterior.agrees_on(draw(scores_near, 5, level=0, topics=3))


@part("posterior", corner="underflow")
def test_low_scores(solution, draw):
    """Scores far below −1000 give the same probabilities as higher ones with the same gaps."""
    solution.posterior.agrees_on(draw(scores_near, 2, level=-1500, topics=3), abs=1e-4)


@part("posterior", corner=True)
def test_distant_scores(solution, draw):
    """A score far below the others gets probability 0."""
    cases = draw(scores_far_apart, 1, first=True) + draw(scores_far_apart, 1, first=False)
    solution.posterior.agrees_on(cases, abs=1e-4)


@part("classify")
def test_priors_and_words(solution, draw):
    """The priors and the words both count towards a label, for few documents or many."""
    cases = draw(close_calls, 1, alpha=1.0) + draw(labelling, 2, reference=model, new=20, **SMALL)
    large = {"size": 200, "new": 30, "topics": 4, "words": 100, "longest": 15}
    solution.classify.agrees_on(cases + draw(labelling, 1, reference=model, **large))


@part("classify")
def test_smoothing_decides(solution, draw):
    """The given α is used, and can change a label."""
    cases = draw(close_calls, 1, alpha=0.1) + draw(close_calls, 1, alpha=5.0)
    solution.classify.agrees_on(
        cases + draw(labelling, 3, reference=model, new=20, alpha=0.3, **SMALL)
    )


@part("classify", corner="underflow")
def test_long_messages(solution):
    """A very long document gets the right label, though its probabilities are all near 0."""
    solution.classify.agrees_on([long_messages(850)])


@part("classify", corner=True)
def test_one_class(solution):
    """With only one class, every document gets it."""
    solution.classify.agrees_on([([["ba", "da"]], ["art"], [["da"], ["ba"]], 0.5)])
