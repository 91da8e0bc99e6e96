from exercises.q_learning.test_public import (
    SECOND_THOUGHTS,
    as_episode,
    cut_short,
    fast_decay,
    in_corridor,
    learns,
    one_choice,
    one_update,
    steps_once,
    test_coin_at_epsilon,  # noqa: F401
    test_integer_action,  # noqa: F401
    test_ties,  # noqa: F401
    with_table,
)
from exercises.shared.case_grid import draw_grid
from exercises.shared.exploration import World, cliff, coins_and_picks, random_rate
from exercises.shared.mdps import random_gamma
from grader.testing import part

SIZE = 5


def world_run(rng, reference, episodes=1, steps=8, decay=1.0, loops=True):
    """Only the last of three actions can end an episode, and the last draw takes it.

    Without `loops`, every move leads onward, and the last state is terminal.
    """

    def move(state, action):
        if loops:
            after = SIZE if action == 2 else int(rng.integers(SIZE))
        else:
            after = min(state + 1 + action // 2, SIZE)
        return after, round(rng.uniform(-3, 3), 2), after == SIZE

    def draws():
        scale = 0.6 if loops else 1  # so that exploring goes on with the episode
        return [(coin, pick * scale) for coin, pick in coins_and_picks(rng, steps)] + [(0.0, 0.9)]

    moves = [[move(state, action) for action in range(3)] for state in range(SIZE + 1)]
    epsilon = 1.0 if steps > 100 else 0.7
    settings = (
        [draws() for _ in range(episodes)],
        epsilon,
        decay,
        random_rate(rng),
        random_gamma(rng),
    )
    start = int(rng.integers(1, 3))
    return moves, with_table(
        rng, reference, World(moves).step, (SIZE + 1, 3), start, *settings, decimals=3
    )


def cliff_run(rng, reference):
    """The last draws of each episode go down and then right, which ends it from anywhere."""
    way_out = [(0.0, 0.6), (0.0, 0.6), (0.0, 0.3)]
    episodes = [coins_and_picks(rng, 4) + way_out for _ in range(150)]
    moves = cliff(rng, 4, 3)
    settings = episodes, 0.9, 0.96, 0.1, 0.95
    return moves, with_table(rng, reference, World(moves).step, (12, 4), 0, *settings, decimals=3)


def episodes_in_worlds(runs):
    return [(World(moves).step, *as_episode(run)) for moves, run in runs]


def in_worlds(runs):
    return [(World(moves).step, *run) for moves, run in runs]


@part("q_update")
def test_best_next_value(solution, draw):
    """The entry moves a fraction α of the way to a target that uses the best next value."""
    solution.q_update.agrees_on(draw(one_update, 20) + draw(one_update, 2, high=5000), abs=1e-5)


@part("q_update")
def test_negative_next_values(solution, draw):
    """The target uses the highest next value, whatever its sign."""
    cases = draw(one_update, 20, low=-9, high=-1) + draw(one_update, 2, low=-5000, high=-2000)
    solution.q_update.agrees_on(cases, abs=1e-5)


@part("q_update")
def test_last_step(solution, draw):
    """When the episode is done, the target is the reward alone."""
    solution.q_update.agrees_on(draw(one_update, 12, done=True, low=-9), abs=1e-5)


@part("epsilon_greedy")
def test_exploiting(solution, draw):
    """A coin above ε takes the action with the highest value."""
    cases = [([0.5001, 0.5003, 0.5002], 0.1, 0.5, 0.9)]
    solution.epsilon_greedy.agrees_on(cases + draw(one_choice, 20, explores=False, most=7))


@part("epsilon_greedy")
def test_negative_values(solution, draw):
    """Exploiting takes the action with the highest value, whatever its sign."""
    cases = draw_grid(draw, one_choice, 10, explores=False, most=7, lowest=[-4, -9])
    solution.epsilon_greedy.agrees_on([*cases, ([-3e9, -1e9, -2e9], 0.1, 0.5, 0.9)])


@part("epsilon_greedy")
def test_exploring(solution, draw):
    """A coin below ε takes the action that the pick selects."""
    cases = [([2, 1, 0], 0.5, 0.499, pick) for pick in (0.0, 0.333, 0.334, 0.999)]
    solution.epsilon_greedy.agrees_on(cases + draw(one_choice, 30, explores=True, most=7))


@part("run_episode")
def test_episodes(solution, reference, draw):
    """Every step updates one entry, up to and including the step that is done."""
    runs = draw(world_run, 14, reference=reference, steps=5, loops=False)
    learns(solution.run_episode, episodes_in_worlds(runs))


@part("run_episode")
def test_coming_back(solution, reference, draw):
    """When a long episode comes back to a state, it uses what it has learned there."""
    runs = draw(world_run, 12, reference=reference) + draw(
        world_run, 1, reference=reference, steps=120
    )
    learns(solution.run_episode, episodes_in_worlds(runs) + in_corridor([SECOND_THOUGHTS]))


@part("run_episode", convention=True)
def test_running_out(solution, reference, draw):
    """When no draws are left, the episode stops, but its last update still uses the next state."""
    runs = map(as_episode, draw(cut_short, 6, reference=reference))
    learns(solution.run_episode, in_corridor(runs))


@part("run_episode", convention=True)
def test_one_call_a_step(solution):
    """Each step calls `step` once."""
    steps_once(solution, 5)


@part("q_learning")
def test_carrying_over(solution, reference, draw):
    """Each episode begins at `start`, with the table from the previous episode."""
    learns(
        solution.q_learning, in_worlds(draw(world_run, 5, reference=reference, episodes=4, steps=4))
    )


@part("q_learning")
def test_decay(solution, reference, draw):
    """After each episode, ε is multiplied by `decay`."""
    runs = draw(world_run, 6, reference=reference, episodes=4, steps=6, decay=0.6)
    runs = in_worlds(runs + draw(cliff_run, 1, reference=reference))
    learns(solution.q_learning, runs + in_corridor(draw(fast_decay, 1, reference=reference)))
