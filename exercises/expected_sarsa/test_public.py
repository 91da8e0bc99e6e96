from exercises.shared.exploration import World
from exercises.shared.integers import holds_integers
from grader.testing import part

EXAMPLE = [[1.0, 2.0], [10.0, 0.0]], 0.2, 0.5, 0.9
TIES = [[[4.0, 1.0, 4.0]], [[0.0, 0.0]], [[-2.0, -1.0, -1.0, -1.0]]]


def settings(rng, states=2, actions=3, scale=1.0):
    """The arguments of Agent. No row has a tie or a 0, and ε over the actions is a round number."""
    values = [-9, -7, -4, -2, -1, 1, 3, 5, 6, 8]
    q = [(scale * rng.choice(values, actions, replace=False)).tolist() for _ in range(states)]
    epsilon = actions * int(rng.integers(1, 3)) / (10 if actions < 5 else 20)
    return q, epsilon, float(rng.choice([0.2, 0.4, 0.7])), float(rng.choice([0.5, 0.8, 0.9]))


def a_state(rng, states=2, **options):
    return settings(rng, states, **options), int(rng.integers(states))


def a_step(rng, done, states=2, actions=3, **options):
    state, after = rng.choice(states, 2, replace=False).tolist()
    reward = float(rng.choice([-4.5, -2.5, 3.5, 7.5]))
    step = state, int(rng.integers(actions)), reward, after, done
    return settings(rng, states, actions, **options), step


def a_corridor(rng, steps, ends):
    """Every action leads on to the next state. If it `ends`, some draws are left over."""
    moves = [
        [(state + 1, float(reward), ends and state == steps - 1) for reward in rewards]
        for state in range(steps + 2)
        for rewards in [rng.choice(range(1, 10), 2, replace=False)]
    ]
    draws = rng.choice([0.05, 0.45, 0.95], steps + 1 if ends else steps).tolist()
    return settings(rng, steps + 2 if ends else steps + 1, 2), moves[: len(draws)], 0, draws


def policy(module, given, state):
    return module.Agent(*given).policy(state)


def actions_taken(module, given, state):
    """For u across the whole of [0, 1), clear of every border."""
    agent = module.Agent(*given)
    return [agent.act(state, (n + 0.5) / 20) for n in range(20)]


def action_taken(module, given, state, u):
    return module.Agent(*given).act(state, u)


def table_after(module, given, *steps):
    agent = module.Agent(*given)
    for step in steps:
        agent.learn(*step)
    return agent.q


def episode(module, given, moves, start, draws):
    agent = module.Agent(*given)
    total = module.run_episode(agent, World(moves).step, start, draws)
    return {"total reward": total, "q": agent.q}


@part("Agent.policy")
def test_example_policy(solution):
    """The example's policy is [0.1, 0.9] in state 0, and [0.9, 0.1] in state 1."""
    agent = solution.Agent(*EXAMPLE)
    assert agent.policy(0) == [0.1, 0.9]
    assert agent.policy(1) == [0.9, 0.1]


@part("Agent.policy")
def test_shares(solution, draw):
    """Every action gets a share of ε, and the best gets the rest as well."""
    cases = [case for n in (2, 3, 4) for case in draw(a_state, 3, actions=n)]
    solution.agrees_in(policy, cases)


@part("Agent.policy", convention=True)
def test_ties(solution):
    """Actions that tie for the highest value are equally likely."""
    solution.agrees_in(policy, [((q, 0.6, 0.5, 0.9), 0) for q in TIES])


@part("Agent.act")
def test_example_actions(solution):
    """In the example's state 0, u = 0.05 gives action 0 and u = 0.5 gives action 1."""
    agent = solution.Agent(*EXAMPLE)
    assert agent.act(0, 0.05) == 0
    assert agent.act(0, 0.5) == 1


@part("Agent.act")
def test_stretches(solution, draw):
    """Each action has an interval of [0, 1) whose length is its probability."""
    states = draw(a_state, 3) + draw(a_state, 2, actions=4)
    solution.agrees_in(action_taken, [(*each, u) for each in states for u in (0.05, 0.55, 0.95)])


@part("Agent.act", convention=True)
def test_integer_action(solution):
    """The action is an integer, not a float."""
    for u in 0.05, 0.5, 0.99:
        holds_integers(action_taken(solution, EXAMPLE, 0, u))


@part("Agent.learn")
def test_example_step(solution):
    """The example's first step changes q(0,1) to 6.55, and no other entry."""
    agent = solution.Agent(*EXAMPLE)
    agent.learn(0, 1, 3.0, 1, False)
    assert agent.q == [[1.0, 6.55], [10.0, 0.0]]


@part("Agent.learn")
def test_looking_ahead(solution, draw):
    """The target uses the expected value of the next state under the policy."""
    solution.agrees_in(table_after, draw(a_step, 6, done=False), abs=1e-5)


@part("Agent.learn")
def test_last_step(solution, draw):
    """When the episode ends, the target is the reward alone."""
    solution.agrees_in(table_after, draw(a_step, 5, done=True), abs=1e-5)


@part("run_episode")
def test_example_episode(solution):
    """The example's episode has total reward 7, and changes q(0,1) to 6.55 and q(1,0) to 7."""
    world = World([[(1, 0.0, False), (1, 3.0, False)], [(0, 4.0, True), (0, 0.0, True)]])
    agent = solution.Agent(*EXAMPLE)
    assert solution.run_episode(agent, world.step, 0, [0.5, 0.5, 0.5]) == 7
    assert agent.q == [[1.0, 6.55], [7.0, 0.0]]


@part("run_episode")
def test_until_done(solution, draw):
    """The agent learns from every step, and stops at the one that is done."""
    solution.agrees_in(episode, draw(a_corridor, 5, steps=2, ends=True), abs=1e-5)


@part("run_episode", corner=True)
def test_until_the_draws_run_out(solution, draw):
    """An episode also stops when all draws are used, and its last step does not count as done."""
    solution.agrees_in(episode, draw(a_corridor, 4, steps=2, ends=False), abs=1e-5)
