from exercises.naive_bayes.test_public import (
    SMALL_CORPORA,
    labelling,
    labels_alone,
    scores_near,
    scoring,
    training,
)
from grader.testing import part
from reference.naive_bayes import solution as model


def scores_far_apart(rng):
    (scores,) = scores_near(rng, level=-900)
    return ({**scores, "food": -5000.0},)


@part("class_priors")
def test_fresh_priors(solution, draw):
    """Fresh labels. Then a single label."""
    solution.class_priors.agrees_on(draw(labels_alone, 6, size=23))
    solution.class_priors.agrees_on([(["spam"],)])


@part("word_probabilities")
def test_fresh_tables(solution, draw):
    """Fresh documents, with several values of α."""
    solution.word_probabilities.agrees_on(draw(training, 8, size=8, topics=3, words=10, longest=6))


@part("log_scores")
def test_fresh_scores(solution, draw):
    """Fresh documents of 10 and 900 words."""
    cases = draw(scoring, 6, length=10, topics=3) + draw(scoring, 1, length=900, topics=3)
    solution.log_scores.agrees_on(cases, rel=1e-4)


@part("posterior")
def test_fresh_posteriors(solution, draw):
    """Fresh scores: ordinary, very low and far apart."""
    cases = draw(scores_near, 3, level=0) + draw(scores_near, 3, level=-1500)
    solution.posterior.agrees_on(cases + draw(scores_far_apart, 2), abs=1e-4)


@part("classify")
def test_fresh_corpora(solution, draw):
    """Small fresh corpora, in which the priors and the smoothing decide close calls."""
    cases = draw(labelling, 8, reference=model, size=10, new=25, topics=3, words=10)
    solution.classify.agrees_on([case[:-1] for case in cases])
    solution.classify.agrees_on(SMALL_CORPORA)


@part("classify")
def test_held_out_documents(solution, draw):
    """Trained on 300 documents of four topics, it labels at least 90% of 100 new ones rightly."""
    sizes = {"size": 300, "new": 100, "topics": 4, "words": 200, "longest": 45}
    for *case, truth in draw(labelling, 1, reference=model, **sizes):
        labels = solution.classify(*case)
        right = sum(label == true for label, true in zip(labels, truth, strict=True))
        assert right >= 0.9 * len(truth), "too many new documents have the wrong label"
