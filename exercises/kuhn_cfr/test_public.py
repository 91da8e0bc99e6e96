from exercises.shared.poker import TURNS, best_replies, exploitability, information_sets
from grader.testing import as_array, close_to, part

ENDINGS = ["pp", "bb", "bp", "pbb", "pbp"]
UNIFORM = {key: [0.5, 0.5] for key in information_sets(3)}


def ending(rng, history):
    cards = rng.choice(9, size=2, replace=False) + 1
    return tuple(cards.tolist()), history, int(rng.integers(2, 40)) / 4


def endings(draw, each):
    return [case for history in ENDINGS for case in draw(ending, each, history=history)]


def regrets(rng, highest=5):
    return (rng.uniform(-5, highest, size=rng.integers(1, 6)).round(2).tolist(),)


def table(rng, largest=4):
    deck = int(rng.integers(2, largest + 1))
    chances = {key: int(rng.integers(101)) for key in information_sets(deck)}
    strategy = {key: [(100 - bet) / 100, bet / 100] for key, bet in chances.items()}
    return strategy, deck, int(rng.integers(1, 13)) / 4


def equilibrium(a):
    bets = [(a, 0, 3 * a), (1 / 3, 0, 1), (0, 1 / 3, 1), (0, a + 1 / 3, 1)]
    return {
        f"{card}{history}": [1 - bet, bet]
        for history, row in zip(TURNS, bets, strict=True)
        for card, bet in enumerate(row, 1)
    }


def measured(strategy, deck=3, bet=1):
    """The exploitability of an answer of `train`, once it is known to be a strategy."""
    assert set(strategy) == set(information_sets(deck)), "one key for each information set"
    rows = as_array([strategy[key] for key in information_sets(deck)], (4 * deck, 2))
    assert rows.min() >= -1e-6, "a probability cannot be negative"
    assert rows.sum(axis=1) == close_to([1] * len(rows), abs=1e-4), "each pair must sum to 1"
    return exploitability(strategy, deck, bet)


def converges(strategy, iterations, deck, bet):
    found = measured(strategy, deck, bet)
    if found > 0.05:
        # Ignoring `bet` shows here as one value, whatever the order of updates.
        suits = 1 if exploitability(strategy, deck, 1) <= 0.05 else bet
        assert suits == bet, "the exploitability is too high: the bet that your strategy suits"
    assert found <= 0.05, "the exploitability is too high"


def has_barely_begun(strategy, iterations, deck, bet):
    assert measured(strategy, deck, bet) >= 0.05, "one iteration of CFR cannot get this close"


@part("payoff")
def test_standard_endings(solution):
    """The five endings of the standard game, with the higher card and with the lower."""
    for cards, payoffs in [((3, 1), [1, 2, 1, 2, -1]), ((1, 2), [-1, -2, 1, -2, -1])]:
        for history, payoff in zip(ENDINGS, payoffs, strict=True):
            assert solution.payoff(cards, history) == payoff


@part("payoff")
def test_other_cards_and_bets(solution, draw):
    """Other cards and other bets."""
    solution.payoff.agrees_on(endings(draw, 3))


@part("regret_matching")
def test_worked_regrets(solution):
    """The worked example folds, and regrets of 1, −2 and 3 give 1/4, 0 and 3/4."""
    assert solution.regret_matching([0.25, -0.25]) == [1, 0]
    assert solution.regret_matching([1 / 12, -1 / 12]) == [1, 0]
    assert solution.regret_matching([1, -2, 3]) == [1 / 4, 0, 3 / 4]


@part("regret_matching")
def test_random_regrets(solution, draw):
    """Random regrets, some with none positive."""
    cases = [([0, 0],), ([-1, 0, -2],), *draw(regrets, 8)]
    solution.regret_matching.agrees_on(cases)


@part("expected_value")
def test_uniform_and_equilibrium_values(solution):
    """Uniform play is worth 1/8, and every equilibrium −1/18."""
    assert solution.expected_value(UNIFORM) == 1 / 8
    for a in (0, 0.25, 1 / 3):
        assert solution.expected_value(equilibrium(a)) == -1 / 18


@part("expected_value")
def test_random_strategies(solution, draw):
    """Random strategies, decks and bets."""
    solution.expected_value.agrees_on(draw(table, 6), abs=1e-5)


@part("train")
def test_start(solution):
    """Training starts from uniform play, exploitable by 11/24, and one iteration does little."""
    strategy = solution.train(0)
    assert measured(strategy) == 11 / 24, "the exploitability after 0 iterations"
    assert strategy == UNIFORM
    solution.train.satisfies([(1, 3, 1)], has_barely_begun)


@part("train")
def test_standard_game(solution):
    """Exploitability falls as in the handout's table, and the value comes close to −1/18."""
    for iterations, figure in [(100, 0.0257), (10, 0.0962), (1000, 0.0073)]:
        strategy = solution.train(iterations)
        assert measured(strategy) <= 2 * figure, f"the exploitability after {iterations} iterations"
    for reply, value in zip(best_replies(strategy, 3, 1), (-1 / 18, 1 / 18), strict=True):
        assert reply == close_to(value, abs=0.02), "what a best reply wins in each seat"


@part("train")
def test_larger_game(solution):
    """With 4 cards and a bet of 2, 300 iterations bring exploitability under 0.05."""
    solution.train.satisfies([(300, 4, 2)], converges)
