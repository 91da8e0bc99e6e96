from grader.testing import close_to, part

PETS = [["the", "cat", "sat"], ["the", "cat", "ran"], ["the", "dog", "sat"]]
BIGRAMS = {
    ("<s>", "the"): 3,
    ("the", "cat"): 2,
    ("the", "dog"): 1,
    ("cat", "sat"): 1,
    ("cat", "ran"): 1,
    ("dog", "sat"): 1,
    ("sat", "</s>"): 2,
    ("ran", "</s>"): 1,
}
EMPTY_SENTENCES = [([*PETS, []], [[], ["the", "cat"]], n, 0.5) for n in (1, 3)]


def text(rng, sentences, words=3, longest=4):
    """Sentences in which each word tends to be followed by one of the next few."""
    lengths = rng.integers(1, longest + 1, size=sentences)
    return [[f"w{i}" for i in rng.geometric(0.5, size=size).cumsum() % words] for size in lengths]


def corpus(rng, n, sentences=3):
    return text(rng, sentences), n


def estimate(rng, reference, n):
    counts = dict(reference.count_ngrams(text(rng, 4), n))
    *context, _ = sorted(counts)[rng.integers(len(counts))]
    word, size = f"w{rng.integers(3)}", int(rng.integers(5, 12))
    return counts, tuple(context), word, size, round(rng.uniform(0.1, 2), 1)


def prompt(rng, reference, n, sentences=4, words=3):
    """A history whose best continuation stands out: its count is raised above all the others."""
    training = text(rng, sentences, words)
    history = training[0][: rng.integers(5)]
    counts = dict(reference.count_ngrams(training, n))
    context = list(reference.count_ngrams([[*history, "?"]], n))
    context = next(gram[:-1] for gram in context if gram[-1] == "?")
    counts[*context, f"w{rng.integers(words)}"] = max(counts.values()) + 1
    # A commoner n-gram elsewhere must not distract.
    if n > 1:
        counts[*["x"] * (n - 1), "y"] = max(counts.values()) + 1
    return {gram: counts[gram] for gram in sorted(counts)}, history, n


def chances(rng, length=4):
    return ((rng.integers(1, 40, size=length) / 100).tolist(),)


def experiment(rng, n, sentences=4, words=3, longest=4):
    train, test = (
        text(rng, sentences, words, longest),
        text(rng, 2 + sentences // 10, words + 1, longest),
    )
    return train, test, n, round(rng.uniform(0.05, 1), 2)


def for_each_order(draw, make, count, **options):
    return [case for n in (1, 2, 3) for case in draw(make, count, n=n, **options)]


@part("count_ngrams")
def test_counts(solution, draw):
    """The worked example's bigrams, an empty sentence and random texts."""
    assert solution.count_ngrams(PETS, 2) == BIGRAMS
    solution.count_ngrams.agrees_on([([[]], 3), ([], 2), *for_each_order(draw, corpus, 2)])


@part("probability")
def test_probabilities(solution, reference, draw):
    """The worked example, an unseen word, an unseen context and random counts."""
    assert solution.probability(BIGRAMS, ("the",), "cat", 7, 1) == 0.3
    assert solution.probability(BIGRAMS, ("dog",), "ran", 7, 1) == 1 / 8
    assert solution.probability(BIGRAMS, ("<unk>",), "ran", 7, 1) == 1 / 7
    solution.probability.agrees_on(for_each_order(draw, estimate, 2, reference=reference))


@part("next_word")
def test_next_words(solution, reference, draw):
    """The start, middle and end of a sentence, an unseen context and random counts."""
    histories = [[], ["the"], ["the", "cat", "sat"], ["bird"]]
    cases = [(BIGRAMS, history, 2) for history in histories]
    solution.next_word.agrees_on(cases + for_each_order(draw, prompt, 3, reference=reference))


@part("perplexity")
def test_perplexities(solution, draw):
    """The worked example, a fair die, random probabilities and a product that rounds to 0."""
    assert solution.perplexity([4 / 10, 2 / 10, 1 / 8, 2 / 8]) == 400**0.25
    assert solution.perplexity([1 / 6]) == 6
    solution.perplexity.agrees_on([*draw(chances, 3), ([1e-9] * 40,)], rel=1e-4)


@part("evaluate")
def test_held_out_text(solution, draw):
    """The worked example's 4.472, an unknown word and random texts. Then empty sentences."""
    assert solution.evaluate(PETS, [["the", "dog", "ran"]], 2, 1) == close_to(4.472, abs=1e-3)
    unknown = PETS, [["the", "bird", "sat"], ["the", "cat"]], 2, 0.5
    solution.evaluate.agrees_on([unknown, *for_each_order(draw, experiment, 2)], rel=1e-4)
    solution.evaluate.agrees_on(EMPTY_SENTENCES, rel=1e-4)
