from dataclasses import dataclass, field

from exercises.shared.case_grid import draw_grid
from exercises.shared.exploration import World, coins_and_picks, random_rate, steady
from exercises.shared.integers import holds_integers
from exercises.shared.mdps import ROBOT, random_gamma
from grader.testing import close_to, part

# s1 to s9 are 0 to 8, and 9 is off the board. Up is action 0 and Right is action 1.
NUMBERS = {state: number for number, state in enumerate(ROBOT)}
ROBOT_WORLD = World(
    [
        [(NUMBERS[after], reward, not ROBOT[after]) for [(_, after, reward)] in actions.values()]
        for actions in ROBOT.values()
    ]
)
# The entries that change in each of the worked example's episodes.
CHANGES = [
    {(0, 0): 0.199, (3, 0): 0.199, (6, 0): -0.4},
    {(0, 0): 0.198005, (3, 0): 0.0995, (6, 1): 0.099, (7, 0): -0.4},
    {(0, 0): 0.148255, (3, 0): 0.098755, (6, 1): 0.0495, (7, 1): 0.5},
]
GREEDY = [(0.5, 0.5)] * 6
# Action 0 looks best until it is tried. Then it does not, if the update is made at once.
SECOND_THOUGHTS = (
    [[1, 0], [1, 3], [5, 6]],
    0,
    GREEDY,
    0.1,
    0.9,
    0.5,
    [[-0.35, 3.15], [1, 2.1], [5, 6]],
)
TIES = [([1, 3, 3], 0.1, 0.5, 0.0), ([0, 0], 0.1, 0.5, 0.9), ([1, 2, 2, 2], 0.1, 0.5, 0.9)]
COIN_AT_EPSILON = [([1, 0], 0.25, 0.25, 0.9), ([0, 2, 1], 0.5, 0.5, 0.9), ([0, 1], 0.0, 0.0, 0.1)]


def robot_table(episodes):
    q = [[0.2, 0.0] if actions else [0.0, 0.0] for actions in ROBOT.values()]
    for changes in CHANGES[:episodes]:
        for (state, action), value in changes.items():
            q[state][action] = value
    return q


def corridor(state, action):
    """Action 0 stays and pays -1. Action 1 moves on and pays 2. State 2 ends the episode."""
    return state + action, 2 if action else -1, state + action == 2


@dataclass
class CountedWorld(World):
    steps: int = field(init=False, repr=False, default=0)

    def step(self, state, action):
        self.steps += 1
        return super().step(state, action)


def one_update(rng, done=False, low=1, high=9):
    """The next state's values lie from `low` to `high`."""
    old, reward = (rng.choice([-1, 1], size=2) * rng.integers(1, 10, size=2)).tolist()
    next_values = (rng.permutation(high - low + 1)[: rng.integers(2, 5)] + low).tolist()
    return old, reward, next_values, done, random_rate(rng), random_gamma(rng)


def one_choice(rng, explores, most=4, lowest=1):
    """All the values differ, and the pick does not select the best action."""
    while True:
        values = (rng.permutation(9)[: rng.integers(2, most + 1)] + lowest).tolist()
        epsilon, (coin, pick) = int(rng.integers(1, 10)) / 10, coins_and_picks(rng, 1)[0]
        if (coin < epsilon) == explores and values[int(pick * len(values))] != max(values):
            return values, epsilon, coin, pick


def with_table(rng, reference, step, shape, start, episodes, *settings, decimals=0):
    """The arguments of `q_learning` after `step`, then the table that it should learn.

    No greedy choice on the way is a tie, or near one.
    """

    def learn(q):
        return reference.q_learning(step, q.tolist(), start, episodes, *settings)

    while True:
        q = rng.uniform(-4, 4, size=shape).round(decimals) + 0.0
        if steady(learn, q, rng):
            return q.tolist(), start, episodes, *settings, learn(q)


def corridor_run(rng, reference, episodes=1, steps=1, decay=1.0, start=0):
    """The last two draws of each episode explore their way out."""
    way_out = [(0.0, 0.9)] * 2
    draws = [
        [
            (coin, pick)
            for coin, pick in (rng.choice([0.1, 0.3, 0.7, 0.9], size=(steps, 2))).tolist()
        ]
        + way_out
        for _ in range(episodes)
    ]
    return with_table(rng, reference, corridor, (3, 2), start, draws, 0.8, decay, 0.2, 0.9)


def cut_short(rng, reference):
    """One step, which leaves the episode unfinished. The next state's best value is not 0."""
    while True:
        run = with_table(rng, reference, corridor, (3, 2), 0, [[(0.1, 0.9)]], 0.8, 1.0, 0.2, 0.9)
        if max(run[0][1]):
            return run


def fast_decay(rng, reference):
    """In the second episode ε is 0.0008, so a coin of 0.003 exploits. That means moving on."""
    episodes = [[(0.003, 0.9)] * 2, [(0.003, 0.1)] * 2]
    q = [[-9, int(rng.integers(5))], [-9, int(rng.integers(5))], [0, 0]]
    arguments = q, 0, episodes, 0.8, 0.001, 0.2, 0.9
    return *arguments, reference.q_learning(corridor, *arguments)


def as_episode(run):
    q, start, (draws,), epsilon, _, alpha, gamma, learned = run
    return q, start, draws, epsilon, alpha, gamma, learned


def learns(function, runs):
    """A run is `step`, the other arguments, and then the table that they should give."""
    tables = {id(run[1]): run[-1] for run in runs}

    def check(table, step, q, *_):
        assert table == close_to(tables[id(q)], abs=1e-4)

    function.satisfies([run[:-1] for run in runs], check)


def in_corridor(runs):
    return [(corridor, *run) for run in runs]


def steps_once(solution, steps):
    """Every draw explores, and takes the action that does not end the episode, until the last."""
    world = CountedWorld([[(0, -1, False), (1, 2, True)], [(1, 0, True)] * 2])
    draws = [(0.1, 0.1)] * (steps - 1) + [(0.1, 0.9)]
    solution.run_episode(world.step, [[1.0, 0.0], [0.0, 0.0]], 0, draws, 0.5, 0.2, 0.9)
    assert world.steps == steps, "the number of times that you called `step`"


@part("q_update")
def test_first_step(solution):
    """The robot's first step gives 0.199."""
    assert solution.q_update(0.2, 0, [0.2, 0.0], False, 0.5, 0.99) == 0.199


@part("q_update")
def test_best_next_value(solution, draw):
    """The target uses the highest next value, whatever its sign."""
    solution.q_update.agrees_on(
        draw(one_update, 4) + draw(one_update, 3, low=-9, high=-1), abs=1e-5
    )


@part("q_update")
def test_last_step(solution, draw):
    """When the episode is done, the target is the reward alone."""
    solution.q_update.agrees_on(draw(one_update, 4, done=True), abs=1e-5)


@part("epsilon_greedy")
def test_exploiting(solution, draw):
    """A coin above ε takes the action with the highest value."""
    solution.epsilon_greedy.agrees_on(
        draw_grid(draw, one_choice, 5, explores=False, lowest=[1, -9])
    )


@part("epsilon_greedy")
def test_exploring(solution, draw):
    """Only a coin below ε takes the action that the pick selects."""
    cases = [([2, 1, 0], 0.5, 0.2, pick) for pick in (0.1, 0.3, 0.4, 0.9)]
    cases += draw(one_choice, 6, explores=False)
    solution.epsilon_greedy.agrees_on(cases + draw(one_choice, 10, explores=True))


@part("epsilon_greedy", convention=True)
def test_ties(solution):
    """In a tie, the action with the lowest number is taken."""
    solution.epsilon_greedy.agrees_on(TIES)


@part("epsilon_greedy", convention=True)
def test_coin_at_epsilon(solution):
    """A coin that equals ε does not explore."""
    solution.epsilon_greedy.agrees_on(COIN_AT_EPSILON)


@part("epsilon_greedy", convention=True)
def test_integer_action(solution):
    """The action is an integer, not a float."""
    cases = [([1.0, 3.0, 2.0], 0.5, coin, 0.9) for coin in (0.2, 0.8)]
    solution.epsilon_greedy.satisfies(cases, holds_integers)


@part("run_episode")
def test_episodes(solution, reference, draw):
    """Every step updates one entry, up to and including the step that is done."""
    runs = draw(corridor_run, 3, reference=reference, steps=0, start=1)
    runs += draw(corridor_run, 6, reference=reference, steps=3)
    learns(solution.run_episode, in_corridor([*map(as_episode, runs), SECOND_THOUGHTS]))


@part("run_episode")
def test_robot_episodes(solution):
    """The robot leaves the board twice, and then reaches the goal."""
    runs = [
        (ROBOT_WORLD.step, robot_table(done), 0, GREEDY, 0.0, 0.5, 0.99, robot_table(done + 1))
        for done in range(3)
    ]
    learns(solution.run_episode, runs)


@part("run_episode", convention=True)
def test_running_out(solution, reference, draw):
    """When no draws are left, the episode stops, but its last update still uses the next state."""
    learns(
        solution.run_episode, in_corridor(map(as_episode, draw(cut_short, 4, reference=reference)))
    )


@part("run_episode", convention=True)
def test_one_call_a_step(solution):
    """Each step calls `step` once."""
    steps_once(solution, 2)


@part("q_learning")
def test_carrying_over(solution, reference, draw):
    """Each episode begins at `start`, with the table from the previous episode."""
    learns(
        solution.q_learning,
        in_corridor(draw(corridor_run, 4, reference=reference, episodes=2, steps=0)),
    )


@part("q_learning")
def test_decay(solution, reference, draw):
    """After each episode, ε is multiplied by `decay`."""
    options = {"reference": reference, "decay": 0.6}
    runs = draw(corridor_run, 10, episodes=2, **options) + draw(
        corridor_run, 6, episodes=4, steps=2, **options
    )
    learns(solution.q_learning, in_corridor(runs + draw(fast_decay, 1, reference=reference)))


@part("q_learning")
def test_robot_learns(solution):
    """After three episodes, the robot has the handout's table."""
    arguments = ROBOT_WORLD.step, robot_table(0), 0, [GREEDY] * 3, 0.0, 1.0, 0.5, 0.99
    assert solution.q_learning(*arguments) == robot_table(3)
