from exercises.shared.exploration import World, coins_and_picks, random_rate, steady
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


def robot_table(episodes):
    q = [[0.2, 0.0] if actions else [0.0, 0.0] for actions in ROBOT.values()]
    for changes in CHANGES[:episodes]:
        for (state, action), value in changes.items():
            q[state][action] = value
    return q


def one_update(rng):
    old, reward, *next_values = rng.uniform(-5, 3, size=rng.integers(4, 7)).round(1).tolist()
    return old, reward, next_values, bool(rng.random() < 0.4), random_rate(rng), random_gamma(rng)


def one_choice(rng):
    values = rng.integers(-4, 2, size=rng.integers(2, 7)).tolist()
    return values, round(rng.uniform(0.2, 0.7), 2), *coins_and_picks(rng, 1)[0]


def with_table(rng, reference, moves, start, episodes, epsilon, decay, alpha, gamma, spread=2.0):
    """The arguments of `q_learning`, `moves` for `step`, then the table that it should learn."""
    rest = (start, episodes, epsilon, decay, alpha, gamma)

    def learn(q):
        return reference.q_learning(World(moves).step, q.tolist(), *rest)

    while True:
        q = rng.uniform(-spread, spread, size=(len(moves), len(moves[0]))).round(3)
        if steady(learn, q, rng):
            return moves, q.tolist(), *rest, learn(q)


def small_run(rng, reference, size=3, episodes=1, steps=6):
    """A random world whose last state is terminal."""

    def move():
        after = int(rng.integers(size + 1))
        return after, round(rng.uniform(-3, 3), 2), after == size

    moves = [[move() for _ in range(3)] for _ in range(size + 1)]
    draws = [coins_and_picks(rng, steps) for _ in range(episodes)]
    rates = random_rate(rng), random_gamma(rng)
    return with_table(rng, reference, moves, int(rng.integers(size)), draws, 0.8, 0.7, *rates)


def check_episodes(solution, runs):
    for moves, q, start, (draws,), epsilon, _, alpha, gamma, learned in runs:
        table = solution.run_episode(World(moves).step, q, start, draws, epsilon, alpha, gamma)
        assert table == close_to(learned, abs=1e-4)


def check_learning(solution, runs):
    for moves, *arguments, learned in runs:
        assert solution.q_learning(World(moves).step, *arguments) == close_to(learned, abs=1e-4)


@part("q_update")
def test_updates(solution, draw):
    """The robot's first step gives 0.199 and its first fall -0.4. Then random updates."""
    assert solution.q_update(0.2, 0, [0.2, 0.0], False, 0.5, 0.99) == 0.199
    assert solution.q_update(0.2, -1, [0.0, 0.0], True, 0.5, 0.99) == -0.4
    solution.q_update.agrees_on(draw(one_update, 16), abs=1e-5)


@part("epsilon_greedy")
def test_choices(solution, draw):
    """Random choices, equal values, and a coin that equals ε."""
    edges = [([1.0, 3.0, 3.0], 0.1, 0.5, 0.0), ([1.0, 0.0], 0.25, 0.25, 0.9)]
    solution.epsilon_greedy.agrees_on(draw(one_choice, 16) + edges)


@part("run_episode")
def test_robot_episodes(solution):
    """Each of the robot's three episodes."""
    for done in range(3):
        table = solution.run_episode(ROBOT_WORLD.step, robot_table(done), 0, GREEDY, 0.0, 0.5, 0.99)
        assert table == robot_table(done + 1)


@part("run_episode")
def test_random_episodes(solution, reference, draw):
    """Episodes in random worlds. Some end, and some run out of draws."""
    check_episodes(solution, draw(small_run, 10, reference=reference))


@part("q_learning")
def test_robot_learns(solution):
    """The robot's table after three episodes."""
    table = solution.q_learning(
        ROBOT_WORLD.step, robot_table(0), 0, [GREEDY] * 3, 0.0, 1.0, 0.5, 0.99
    )
    assert table == robot_table(3)


@part("q_learning")
def test_random_learning(solution, reference, draw):
    """A few episodes in random worlds, with ε shrinking."""
    check_learning(solution, draw(small_run, 8, reference=reference, episodes=4, steps=4))
