from exercises.language_model.test_public import (
    EMPTY_SENTENCES,
    chances,
    corpus,
    estimate,
    experiment,
    for_each_order,
    prompt,
)
from grader.testing import part


@part("count_ngrams")
def test_fresh_counts(solution, draw):
    """Fresh texts, with n from 1 to 3."""
    solution.count_ngrams.agrees_on(for_each_order(draw, corpus, 3, sentences=15))


@part("probability")
def test_fresh_probabilities(solution, reference, draw):
    """Fresh counts, contexts and amounts of smoothing."""
    solution.probability.agrees_on(for_each_order(draw, estimate, 8, reference=reference))


@part("next_word")
def test_fresh_next_words(solution, reference, draw):
    """Fresh counts and histories, some never seen."""
    cases = for_each_order(draw, prompt, 10, reference=reference, sentences=10, words=6)
    unseen = [(counts, [*history, "new"], n) for counts, history, n in cases[-3:]]
    solution.next_word.agrees_on(cases + unseen)


@part("perplexity")
def test_fresh_perplexities(solution, draw):
    """Fresh probabilities, up to 600 at a time."""
    solution.perplexity.agrees_on(draw(chances, 5) + draw(chances, 2, length=600), rel=1e-4)


@part("evaluate")
def test_fresh_texts(solution, draw):
    """Fresh held-out texts, one after training on 300 sentences. Then empty sentences."""
    large = draw(experiment, 1, n=2, sentences=300, words=40, longest=14)
    solution.evaluate.agrees_on(for_each_order(draw, experiment, 3) + large, rel=1e-4)
    solution.evaluate.agrees_on(EMPTY_SENTENCES, rel=1e-4)
