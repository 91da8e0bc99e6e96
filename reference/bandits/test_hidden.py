from exercises.bandits.test_public import (
    FEWEST_ROUNDS,
    NO_DRAWS,
    check_games,
    greedy_game,
    history,
    tallies,
    ucb_game,
)
from grader.testing import part


@part("ucb_scores")
def test_fresh_bounds(solution, draw):
    """Fresh tallies, with some arms never pulled."""
    solution.ucb_scores.agrees_on(draw(tallies, 25))


@part("regret")
def test_fresh_regret(solution, draw):
    """Fresh pulls."""
    solution.regret.agrees_on(draw(history, 10, longest=40), abs=1e-4)


@part("run_epsilon_greedy")
def test_fresh_greedy_games(solution, reference, draw):
    """Fresh games, up to 400 pulls of 10 arms. Then no draws."""
    games = draw(greedy_game, 6, reference=reference, arms=4, pulls=30)
    games += draw(greedy_game, 1, reference=reference, arms=10, pulls=400)
    check_games(solution.run_epsilon_greedy, games)
    check_games(solution.run_epsilon_greedy, [NO_DRAWS])


@part("run_ucb")
def test_fresh_ucb_games(solution, reference, draw):
    """Fresh games, up to 1,000 pulls of 10 arms. Then one pull each."""
    games = draw(ucb_game, 4, reference=reference, arms=4, pulls=40)
    games += draw(ucb_game, 1, reference=reference, arms=10, pulls=1000)
    check_games(solution.run_ucb, games)
    check_games(solution.run_ucb, [FEWEST_ROUNDS])
