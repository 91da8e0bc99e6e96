from exercises.expected_sarsa.test_public import (
    a_corridor,
    a_state,
    a_step,
    actions_taken,
    episode,
    policy,
    settings,
    table_after,
    test_integer_action,  # noqa: F401
)
from grader.testing import part


def all_negative(rng):
    (q, *rates), state = a_state(rng, 3, actions=4)
    return ([[value - 5000 for value in row] for row in q], *rates), state


def tied(rng, actions):
    q, *rates = settings(rng, 1, actions)
    row = q[0]
    row[row.index(min(row))] = max(row)
    return (q, *rates), 0


def steps_that_end(rng):
    given, step = a_step(rng, True, 4)
    return given, step, step


def a_loop(rng):
    """One state, whose favourite action is so costly that the same draw soon picks the other.

    That other action ends the episode.
    """
    cost = -float(rng.integers(50, 99))
    moves = [[], [(1, cost, False), (1, float(rng.integers(1, 9)), True)]]
    return ([[0.0, 1.0], [5.0, 2.0]], 0.2, 0.4, 0.9), moves, 1, [0.45] * 5


@part("Agent.policy")
def test_shares(solution, draw):
    """Every action gets a share of ε, and the best gets the rest as well."""
    cases = [case for n in (2, 3, 6) for case in draw(a_state, 4, states=4, actions=n)]
    solution.agrees_in(policy, cases)


@part("Agent.policy")
def test_negative_values(solution, draw):
    """The best action is found when all the values are far below 0."""
    solution.agrees_in(policy, draw(all_negative, 8))


@part("Agent.policy", convention=True)
def test_ties(solution, draw):
    """Actions that tie for the highest value are equally likely."""
    solution.agrees_in(policy, draw(tied, 2, actions=3) + draw(tied, 2, actions=6))


@part("Agent.act")
def test_stretches(solution, draw):
    """Each action has an interval of [0, 1) whose length is its probability."""
    cases = draw(a_state, 3, states=4, actions=3) + draw(a_state, 3, states=4, actions=6)
    solution.agrees_in(actions_taken, cases)


@part("Agent.learn")
def test_looking_ahead(solution, draw):
    """The target uses the expected value of the next state under the policy."""
    cases = draw(a_step, 10, done=False, states=4, actions=4, scale=12.5)
    solution.agrees_in(table_after, cases, abs=1e-4)


@part("Agent.learn")
def test_last_step(solution, draw):
    """When the episode ends, the target is the reward alone."""
    solution.agrees_in(table_after, draw(steps_that_end, 8), abs=1e-5)


@part("run_episode")
def test_until_done(solution, draw):
    """The agent learns from every step, and stops at the one that is done."""
    solution.agrees_in(episode, draw(a_corridor, 5, steps=5, ends=True), abs=1e-5)


@part("run_episode", corner=True)
def test_until_the_draws_run_out(solution, draw):
    """An episode also stops when all draws are used, and its last step does not count as done."""
    solution.agrees_in(episode, draw(a_corridor, 4, steps=4, ends=False), abs=1e-5)


@part("run_episode")
def test_learning_at_once(solution, draw):
    """What the agent learns in one step affects its next action."""
    solution.agrees_in(episode, draw(a_loop, 3), abs=1e-4)
