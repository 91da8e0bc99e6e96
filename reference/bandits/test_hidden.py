from exercises.bandits.test_public import (
    CLOSE_CALLS,
    COIN_AT_EPSILON,
    EQUAL_MEANS,
    EQUAL_SCORES,
    FEWEST_ROUNDS,
    NO_DRAWS,
    NO_HISTORY,
    NO_PULLS,
    TURNS_BAD,
    UNTRIED,
    greedy_game,
    history,
    plays,
    tallies,
    ucb_game,
)
from grader.testing import part


@part("ucb_scores")
def test_bounds(solution, draw):
    """An arm's score is its mean reward plus its bonus."""
    cases = [([1.0, 0.0, -2.0], [1, 3, 4], 1.5), ([1.0, 2.0], [2, 3], 0.0)]
    solution.ucb_scores.agrees_on(
        cases + draw(tallies, 8, arms=4) + draw(tallies, 2, arms=10, most=10**6)
    )


@part("ucb_scores", corner=True)
def test_untried_arms(solution):
    """An arm that has never been pulled scores infinity."""
    solution.ucb_scores.agrees_on(UNTRIED)


@part("ucb_scores", corner=True)
def test_no_pulls(solution):
    """Before the first pull, every arm scores infinity."""
    solution.ucb_scores.agrees_on(NO_PULLS)


@part("regret")
def test_one_pull(solution, draw):
    """One pull loses the gap between the best arm's mean and its own."""
    cases = draw(history, 12, arms=5, pulls=1) + draw(history, 12, arms=5, pulls=1, top=-1)
    solution.regret.agrees_on([([0.12345, 0.6], [0]), *cases], abs=1e-5)


@part("regret")
def test_many_pulls(solution, draw):
    """The losses of all the pulls so far add up."""
    cases = draw(history, 4, arms=5, pulls=30) + draw(history, 3, arms=5, pulls=30, top=-1)
    solution.regret.agrees_on([([0.12345, 0.6, 0.9], [0, 1, 0]), *cases], abs=1e-4)


@part("regret", corner=True)
def test_no_history(solution):
    """No pulls give an empty list."""
    solution.regret.agrees_on(NO_HISTORY)


@part("run_epsilon_greedy")
def test_exploiting(solution, reference, draw):
    """After the opening, a coin above ε pulls the arm with the highest mean so far."""
    options = {"reference": reference, "arms": 5, "pulls": 20, "explores": False}
    games = draw(greedy_game, 8, **options) + draw(greedy_game, 4, shift=-2, **options)
    plays(solution.run_epsilon_greedy, TURNS_BAD + games)


@part("run_epsilon_greedy")
def test_exploring(solution, reference, draw):
    """A coin below ε pulls the arm that the pick points at, and that pull counts too."""
    games = draw(greedy_game, 6, reference=reference, arms=5, pulls=30)
    games += draw(greedy_game, 1, reference=reference, arms=10, pulls=120, shift=-2)
    plays(solution.run_epsilon_greedy, TURNS_BAD + games)


@part("run_epsilon_greedy", convention=True)
def test_equal_means(solution):
    """Of arms with equal means, the lowest-numbered is pulled."""
    plays(solution.run_epsilon_greedy, EQUAL_MEANS)


@part("run_epsilon_greedy", convention=True)
def test_coin_at_epsilon(solution):
    """A coin that equals ε does not explore."""
    plays(solution.run_epsilon_greedy, COIN_AT_EPSILON)


@part("run_epsilon_greedy", corner=True)
def test_no_draws(solution):
    """With no draws, only the opening is played."""
    plays(solution.run_epsilon_greedy, NO_DRAWS)


@part("run_ucb")
def test_highest_score(solution, reference, draw):
    """Each pull goes to the arm with the highest score at that moment."""
    games = draw(ucb_game, 5, reference=reference, arms=4, pulls=30)
    games += draw(ucb_game, 1, reference=reference, arms=10, pulls=600)
    plays(solution.run_ucb, CLOSE_CALLS + games, any_opening=True)


@part("run_ucb", convention=True)
def test_equal_scores(solution):
    """Of arms with equal scores, the lowest-numbered is pulled."""
    plays(solution.run_ucb, EQUAL_SCORES)


@part("run_ucb", corner=True)
def test_fewest_rounds(solution):
    """With as many rounds as arms, each arm is pulled once."""
    plays(solution.run_ucb, FEWEST_ROUNDS, any_opening=True)
