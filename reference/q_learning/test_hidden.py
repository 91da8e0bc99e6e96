from exercises.q_learning.test_public import (
    check_episodes,
    check_learning,
    one_choice,
    one_update,
    small_run,
    with_table,
)
from exercises.shared.exploration import cliff, coins_and_picks
from grader.testing import part


def cliff_run(rng, reference):
    episodes = [coins_and_picks(rng, 25) for _ in range(150)]
    return with_table(
        rng, reference, cliff(rng, 7, 4), 0, episodes, 0.5, 0.98, 0.6, 0.95, spread=0.5
    )


@part("q_update")
def test_fresh_updates(solution, draw):
    """Fresh updates, some at the end of an episode."""
    solution.q_update.agrees_on(draw(one_update, 30), abs=1e-5)


@part("epsilon_greedy")
def test_fresh_choices(solution, draw):
    """Fresh choices."""
    solution.epsilon_greedy.agrees_on(draw(one_choice, 60))


@part("run_episode")
def test_fresh_episodes(solution, reference, draw):
    """Episodes in fresh worlds."""
    check_episodes(solution, draw(small_run, 20, reference=reference, size=4, steps=8))


@part("q_learning")
def test_fresh_learning(solution, reference, draw):
    """Several episodes in fresh worlds."""
    check_learning(solution, draw(small_run, 5, reference=reference, size=6, episodes=6, steps=8))


@part("q_learning")
def test_cliff(solution, reference, draw):
    """150 episodes along the edge of a cliff."""
    check_learning(solution, draw(cliff_run, 1, reference=reference))
