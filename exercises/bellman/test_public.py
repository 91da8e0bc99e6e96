from exercises.shared.mdps import ROBOT, chances, random_gamma, random_process, random_values
from grader.testing import part

ROUTE = {state: {"Up": 0.5, "Right": 0.5} if ROBOT[state] else {} for state in ROBOT}
ROUTE |= {state: {"Up": 1.0, "Right": 0.0} for state in ("s3", "s6")}
ROUTE |= {state: {"Up": 0.0, "Right": 1.0} for state in ("s7", "s8")}
OPTIMAL = dict(zip(ROBOT, [0.970299, 0.9801, 0.99, 0.9801, 0.99, 1, 0.99, 1, 0, 0], strict=True))
# Two outcomes of one action share a next state.
GAMBLE = {"in": {"bet": [(0.3, "in", 2.0), (0.5, "in", -1.0), (0.2, "out", 4.0)]}, "out": {}}
KEEP_BETTING = {"in": {"bet": 1.0}, "out": {}}


def evaluation(rng, size=3, exits=1, gamma=None):
    mdp = random_process(rng, size, exits)
    policy = {
        state: dict(zip(reversed(actions), chances(rng, len(actions)), strict=True))
        if actions
        else {}
        for state, actions in sorted(mdp.items())
    }
    return mdp, policy, gamma or random_gamma(rng)


def sweeping(rng, size=3, most=5):
    return *evaluation(rng, size), int(rng.integers(2, most + 1))


def lookahead(rng, size=2):
    mdp = random_process(rng, size)
    values = {
        state: value if mdp[state] else 0.0 for state, value in random_values(rng, mdp).items()
    }
    return mdp, values, random_gamma(rng)


def action_values(rng, size=3):
    """A policy, and a q with no ties."""
    mdp, policy, _ = evaluation(rng, size)
    values = ((rng.permutation(90) - 60) / 10).tolist()
    return policy, {state: {action: values.pop() for action in mdp[state]} for state in mdp}


@part("q_from_v")
def test_robot_looks_ahead(solution):
    """At s1, Up is worth 0.297 and Right 0.396."""
    values = dict.fromkeys(ROBOT, 0.0) | {"s4": 0.3, "s2": 0.4}
    assert solution.q_from_v(ROBOT, values, 0.99)["s1"] == {"Up": 0.297, "Right": 0.396}


@part("q_from_v")
def test_random_lookaheads(solution, draw):
    """Random processes, and outcomes that share a next state."""
    cases = [*draw(lookahead, 5), (GAMBLE, {"in": 2.0, "out": 0.0}, 0.5)]
    solution.q_from_v.agrees_on(cases, abs=1e-5)


@part("v_from_q")
def test_random_policies(solution, draw):
    """Random policies and action values."""
    solution.v_from_q.agrees_on(draw(action_values, 5), abs=1e-5)


@part("greedy_policy")
def test_greedy_choices(solution, draw):
    """The robot goes Right at s1, and other choices."""
    assert solution.greedy_policy({"s1": {"Up": 0.297, "Right": 0.396}}) == {"s1": "Right"}
    solution.greedy_policy.agrees_on([(q,) for _, q in draw(action_values, 5)])


@part("evaluate_iteratively")
def test_robot_sweeps(solution):
    """Four sweeps carry the robot's reward all the way back to s1."""
    assert solution.evaluate_iteratively(ROBOT, ROUTE, 0.99, 4) == OPTIMAL


@part("evaluate_iteratively")
def test_random_sweeps(solution, draw):
    """A few sweeps of random processes, and no sweeps at all."""
    cases = [*draw(sweeping, 5), (GAMBLE, KEEP_BETTING, 0.9, 0)]
    solution.evaluate_iteratively.agrees_on(cases, abs=1e-4)


@part("evaluate_exactly")
def test_robot_values(solution):
    """The robot's optimal values, from 0.970299 at s1."""
    assert solution.evaluate_exactly(ROBOT, ROUTE, 0.99) == OPTIMAL


@part("evaluate_exactly")
def test_random_equations(solution, draw):
    """Random processes, and a gamble with γ = 1."""
    solution.evaluate_exactly.agrees_on(
        [*draw(evaluation, 5), (GAMBLE, KEEP_BETTING, 1.0)], abs=1e-4
    )


@part("evaluate_exactly")
def test_far_horizon(solution, draw):
    """Processes that never end, with γ = 0.9999."""
    solution.evaluate_exactly.agrees_on(
        draw(evaluation, 2, exits=0, gamma=0.9999), rel=5e-3, abs=0.05
    )
