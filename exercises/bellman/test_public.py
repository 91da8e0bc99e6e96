from exercises.shared.mdps import ROBOT, any_transitions, chances, round_gamma, whole_values
from grader.testing import part

ROUTE = {state: {"Up": 0.5, "Right": 0.5} if ROBOT[state] else {} for state in ROBOT}
ROUTE |= {state: {"Up": 1.0, "Right": 0.0} for state in ("s3", "s6")}
ROUTE |= {state: {"Up": 0.0, "Right": 1.0} for state in ("s7", "s8")}
KEEP_BETTING = {"in": {"bet": 1.0}}
# Two outcomes of one action share a next state.
GAMBLES = [{"in": {"bet": [(0.2, "in", prize), (0.8, "in", -1)]}} for prize in (2, 5, 9)]
LAST_STEPS = [
    {"in": {"bet": [(0.5, "in", 1), (0.5, "out", prize)]}, "out": {}} for prize in (2, 5, 9)
]
UNTIL_OUT = KEEP_BETTING | {"out": {}}
LAST_VALUES = [{"in": {"bet": value}, "out": {}} for value in (2, 5, -1)]


def process(rng, size, exits):
    return {
        state: {
            action: [
                (p, after, int(rng.integers(1, 6) * rng.choice([-1, 1])))
                for after, p in outcomes.items()
            ]
            for action, outcomes in actions.items()
        }
        for state, actions in any_transitions(rng, size, exits).items()
    }


def evaluation(rng, size=None, exits=0, gamma=None):
    """The policy lists states and actions in another order than the MDP does."""
    mdp = process(rng, size, exits)

    def mix(count):
        p = int(rng.choice([1, 2, 3, 4, 6, 7, 8, 9]))
        return [p / 10, (10 - p) / 10] if count == 2 else chances(rng, count)

    policy = {
        state: dict(zip(reversed(actions), mix(len(actions)), strict=True)) if actions else {}
        for state, actions in sorted(mdp.items())
    }
    return mdp, policy, gamma or round_gamma(rng)


def sweeping(rng, sweeps, **options):
    return *evaluation(rng, **options), sweeps


def lookahead(rng, size=None):
    mdp = process(rng, size, 0)
    return mdp, whole_values(rng, mdp), round_gamma(rng)


def action_values(rng, size=None):
    """A policy, and a q with no ties. In every other state, all of q is negative."""
    mdp, policy, _ = evaluation(rng, size)
    q = {}
    for place, (state, actions) in enumerate(mdp.items(), start=rng.integers(2)):
        values = rng.permutation(9)[: len(actions)] + (-9 if place % 2 else 1)
        q[state] = dict(zip(actions, (values / 7 if size else values).tolist(), strict=True))
    return policy, q


def choice(rng, size=None):
    return action_values(rng, size)[1:]


@part("q_from_v")
def test_lookaheads(solution, draw):
    """An action's value is the expectation of the reward plus the next state's discounted value."""
    solution.q_from_v.agrees_on(draw(lookahead, 5), abs=1e-5)


@part("q_from_v")
def test_robot_looks_ahead(solution):
    """At s1, Up has the value 0.297 and Right has 0.396."""
    mdp = {"s1": ROBOT["s1"]} | {state: {"Back": [(1.0, "s1", 0.0)]} for state in ("s2", "s4")}
    values = {"s1": 0.0, "s2": 0.4, "s4": 0.3}
    assert solution.q_from_v(mdp, values, 0.99)["s1"] == {"Up": 0.297, "Right": 0.396}


@part("q_from_v", convention="terminal states")
def test_terminal_row(solution):
    """A terminal state is listed, with no action values."""
    solution.q_from_v.agrees_on([(mdp, {"in": 2, "out": 0}, 0.9) for mdp in LAST_STEPS])


@part("q_from_v", corner="shared next state")
def test_shared_next_state(solution):
    """Two outcomes with the same next state both count."""
    solution.q_from_v.agrees_on([(mdp, {"in": 2}, 0.9) for mdp in GAMBLES])


@part("v_from_q")
def test_weighted_actions(solution, draw):
    """A state's value is the mean of its action values, weighted by the policy."""
    solution.v_from_q.agrees_on(draw(action_values, 6), abs=1e-5)


@part("v_from_q", convention="terminal states")
def test_terminal_value(solution):
    """A terminal state is listed, with the value 0."""
    solution.v_from_q.agrees_on([(UNTIL_OUT, q) for q in LAST_VALUES])


@part("greedy_policy")
def test_robot_goes_right(solution):
    """The robot goes Right at s1."""
    assert solution.greedy_policy({"s1": {"Up": 0.297, "Right": 0.396}}) == {"s1": "Right"}


@part("greedy_policy")
def test_greedy_choices(solution, draw):
    """Each state gets its action with the highest value, even if that is negative."""
    solution.greedy_policy.agrees_on(draw(choice, 12))


@part("greedy_policy", corner=True)
def test_tie(solution):
    """When two actions have the highest value, either one is right."""
    policy = solution.greedy_policy({"A": {"a": 1, "b": 2, "c": 2}})
    assert policy["A"] in ("b", "c"), "one of the best actions in state A"


@part("greedy_policy", convention="terminal states")
def test_terminal_choice(solution):
    """A terminal state gets no action."""
    solution.greedy_policy.agrees_on([({state: {"a": 1}, "out": {}},) for state in "ABC"])


@part("evaluate_iteratively")
def test_first_sweep(solution, draw):
    """The first sweep gives each state its expected reward."""
    solution.evaluate_iteratively.agrees_on(draw(sweeping, 3, sweeps=1), abs=1e-4)


@part("evaluate_iteratively")
def test_later_sweeps(solution, draw):
    """Each sweep reads only the values of the sweep before it."""
    cases = (
        draw(sweeping, 3, sweeps=2)
        + draw(sweeping, 2, sweeps=5)
        + draw(sweeping, 1, sweeps=150, gamma=0.99)
    )
    solution.evaluate_iteratively.agrees_on(cases, abs=1e-4)


@part("evaluate_iteratively", corner=True)
def test_no_sweeps(solution):
    """After no sweeps, every value is 0."""
    solution.evaluate_iteratively.agrees_on([(mdp, KEEP_BETTING, 0.9, 0) for mdp in GAMBLES])


@part("evaluate_iteratively", corner="terminal states")
def test_sweeps_with_an_end(solution):
    """Sweeps leave a terminal state at 0."""
    cases = [(mdp, UNTIL_OUT, 0.9, 2) for mdp in LAST_STEPS]
    solution.evaluate_iteratively.agrees_on([*cases, (ROBOT, ROUTE, 0.99, 4)])


@part("evaluate_exactly")
def test_equations(solution, draw):
    """The values satisfy the Bellman equations."""
    solution.evaluate_exactly.agrees_on(draw(evaluation, 5), abs=1e-4)


@part("evaluate_exactly")
def test_far_horizon(solution, draw):
    """The values are exact even with γ = 0.9999, where sweeps would take too long."""
    solution.evaluate_exactly.agrees_on(
        draw(evaluation, 2, size=30, gamma=0.9999), rel=5e-3, abs=0.05
    )


@part("evaluate_exactly", corner="terminal states")
def test_equations_with_an_end(solution):
    """A terminal state's exact value is 0, and γ may be 1 if the policy is sure to end."""
    cases = [(mdp, UNTIL_OUT, gamma) for mdp in LAST_STEPS for gamma in (0.9, 1.0)]
    solution.evaluate_exactly.agrees_on([*cases, (ROBOT, ROUTE, 0.99)], abs=1e-4)


@part("evaluate_exactly", corner="shared next state")
def test_equations_with_a_shared_state(solution):
    """When outcomes of one action have the same next state, their probabilities are added."""
    solution.evaluate_exactly.agrees_on([(mdp, KEEP_BETTING, 0.9) for mdp in GAMBLES], abs=1e-4)
