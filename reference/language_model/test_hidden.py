from exercises.language_model.test_public import (
    corpus,
    estimate,
    experiment,
    probabilities,
    prompt,
    test_no_next_word,  # noqa: F401
    with_an_empty_sentence,
)
from exercises.shared.case_grid import draw_grid
from grader.testing import part


def many_probabilities(rng, length):
    return ((rng.integers(1, 20, size=length) / 100).tolist(),)


def extreme_probabilities(rng):
    """A certainty, a repeat, and a probability that any added epsilon would swamp."""
    p = int(rng.integers(1, 99)) / 100
    return ([1.0, p, 1e-13, p],)


def repetitive_experiment(rng, n):
    """The test sentence says its words twice, so that some of its n-grams repeat."""
    train, [sentence], n, k = experiment(rng, n, tested=1, sentences=5)
    return train, [sentence * 2], n, k


@part("count_ngrams")
def test_bigram_counts(solution, draw):
    """Each sentence is padded on its own, and a repeated bigram is counted every time."""
    solution.count_ngrams.agrees_on(draw(corpus, 4, n=2, sentences=8))


@part("count_ngrams")
def test_longer_counts(solution, draw):
    """Longer n-grams need more start marks, but still one end mark."""
    solution.count_ngrams.agrees_on(draw_grid(draw, corpus, 2, n=[3, 4], sentences=6))


@part("count_ngrams", corner=True)
def test_unigram_counts(solution, draw):
    """With n = 1, a sentence has an end mark and no start mark."""
    solution.count_ngrams.agrees_on(draw(corpus, 2, n=1, sentences=5))


@part("count_ngrams", corner=True)
def test_empty_sentence(solution, draw):
    """An empty sentence gives one n-gram, and an empty text gives none."""
    cases = draw_grid(draw, with_an_empty_sentence, 1, n=[2, 3])
    solution.count_ngrams.agrees_on([*cases, ([], 2)])


@part("probability")
def test_smoothed_counts(solution, draw):
    """Smoothing adds k to the count of every word in the vocabulary."""
    solution.probability.agrees_on(draw_grid(draw, estimate, 3, n=[2, 3, 4], followers=4))


@part("probability")
def test_unseen_word(solution, draw):
    """A word that never followed the context has a count of 0 before smoothing."""
    cases = draw_grid(draw, estimate, 4, n=[2, 3, 4], unseen="word", followers=3)
    solution.probability.agrees_on(cases)


@part("probability")
def test_unseen_context(solution, draw):
    """All words are equally likely after an unseen context, but not after a seen one."""
    cases = draw_grid(draw, estimate, 2, n=[2, 3], unseen=["context", None], followers=3)
    solution.probability.agrees_on(cases)


@part("next_word")
def test_commonest_follower(solution, draw):
    """The next word is the one that most often followed the context."""
    cases = [draw(prompt, 8, n=n, length=n - 1, followers=4) for n in (2, 3)]
    solution.next_word.agrees_on(cases[0] + cases[1])


@part("next_word")
def test_long_history(solution, draw):
    """Only the last n − 1 words of a longer history matter."""
    solution.next_word.agrees_on(draw_grid(draw, prompt, 5, n=[2, 3, 4], length=5, followers=4))


@part("next_word", corner=True)
def test_short_history(solution, draw):
    """A history of fewer than n − 1 words is padded."""
    cases = draw(prompt, 4, n=2, length=0, followers=4)
    cases += draw_grid(draw, prompt, 2, n=[3, 4], length=[0, 1], followers=4)
    solution.next_word.agrees_on(cases)


@part("next_word", corner=True)
def test_no_context(solution, draw):
    """With n = 1, the history makes no difference."""
    solution.next_word.agrees_on(draw_grid(draw, prompt, 4, n=1, length=[0, 2], followers=4))


@part("next_word", corner=True)
def test_end_comes_next(solution, draw):
    """The end mark can be the most likely next word."""
    solution.next_word.agrees_on(draw(prompt, 8, n=2, length=1, followers=4, best="</s>"))


@part("perplexity")
def test_perplexities(solution, draw):
    """The perplexity is 1 divided by the geometric mean of the probabilities."""
    cases = draw_grid(draw, probabilities, 2, length=[1, 3, 8]) + draw(extreme_probabilities, 1)
    solution.perplexity.agrees_on(cases, rel=1e-4)


@part("perplexity", corner=True)
def test_vanishing_product(solution, draw):
    """The perplexity is right even when the product of the probabilities rounds to 0."""
    solution.perplexity.agrees_on(draw(many_probabilities, 2, length=600), rel=1e-4)


@part("evaluate")
def test_one_sentence(solution, draw):
    """Each word and the end mark is one prediction, including repeated ones."""
    solution.evaluate.agrees_on(draw_grid(draw, repetitive_experiment, 2, n=[2, 3]), rel=1e-4)


@part("evaluate")
def test_one_text(solution, draw):
    """Several test sentences are scored as one text."""
    cases = draw_grid(draw, experiment, 1, n=[2, 3], tested=3, sentences=[4, 20])
    solution.evaluate.agrees_on(cases, rel=1e-4)


@part("evaluate", corner=True)
def test_unknown_words(solution, draw):
    """A word that is not in the training text is scored as <unk>."""
    cases = draw_grid(draw, experiment, 2, n=[2, 3], tested=1, unknown=2, sentences=5)
    solution.evaluate.agrees_on(cases, rel=1e-4)
