from math import comb

from exercises.shared.mdps import chances
from grader.testing import part

SENSORS = {"light": ["red", "green"], "road": ["wet", "dry"], "ahead": ["car", "clear"]}
COIN = {"play": [(0.5, -2), (0.5, 3)], "decline": [(1.0, 0)]}
LONG_SHOT = {"bet": [(0.99, 1), (0.01, 90)], "keep": [(1.0, 5)], "lend": [(0.01, -9), (0.99, 8)]}
PLAIN_CHOICES = [({"pay": [(1.0, -2)]},), ({"decline": [(1.0, 0)], "pay": [(0.5, -1), (0.5, -3)]},)]
WORTHLESS_TREES = [(0,), ({"stop": 0, "go": -1},), ([(1.0, {"stop": 0})],)]


def rules_and_percept(rng):
    def readings(count):
        sensors = rng.permutation(list(SENSORS))[:count].tolist()
        return {sensor: SENSORS[sensor][rng.integers(2)] for sensor in sensors}

    actions = rng.permutation(["brake", "go", "turn", "honk"]).tolist()
    return [(readings(rng.integers(1, 3)), action) for action in actions], readings(3)


def lottery(rng):
    count = rng.integers(2, 5)
    utilities = (rng.integers(-90, 91, size=count) / 10).tolist()
    return (list(zip(chances(rng, count), utilities, strict=True)),)


def choice(rng, reference):
    """Actions with no ties by any criterion. Often all are costly, or one has a void outcome."""
    while True:
        names = "abcd"[: rng.integers(3, 5)]
        utilities = (rng.permutation(90) - rng.choice([45, 100])).tolist()
        actions = {name: [(p, utilities.pop()) for p in chances(rng, 3)] for name in names}
        for name in names:
            if rng.random() < 0.25:
                actions[name].insert(rng.integers(4), (0.0, int(rng.choice([-200, 200]))))
        values = sorted(reference.expected_utility(action) for action in actions.values())
        if values[-1] - values[-2] > 0.01:
            return (actions,)


def tree(rng, depth, leafy=0.3):
    def child():
        if depth == 1 or rng.random() < leafy:
            return int(rng.integers(-20, 11)) if rng.random() < 0.5 else round(rng.normal(-3, 9), 1)
        return tree(rng, depth - 1, leafy)[0]

    width = rng.integers(2, 4)
    if rng.random() < 0.5:
        return ({name: child() for name in "abc"[:width]},)
    return ([(probability, child()) for probability in chances(rng, width)],)


@part("reflex_action")
def test_rules(solution, draw):
    """Random rules, no rules at all, and a rule with no conditions."""
    percept = {"light": "red", "road": "wet"}
    edges = [([], percept), ([({"light": "green"}, "go"), ({}, "brake")], percept)]
    solution.reflex_action.agrees_on(draw(rules_and_percept, 16) + edges)


@part("expected_utility")
def test_coin(solution):
    """The coin is worth 0.5 a play and 5 over ten plays. Declining is worth 0."""
    assert solution.expected_utility(COIN["play"]) == 0.5
    assert solution.expected_utility(COIN["decline"]) == 0
    ten_plays = [(comb(10, wins) / 1024, 3 * wins - 2 * (10 - wins)) for wins in range(11)]
    assert solution.expected_utility(ten_plays) == 5


@part("expected_utility")
def test_random_lotteries(solution, draw):
    """Random lotteries."""
    solution.expected_utility.agrees_on(draw(lottery, 6), abs=1e-5)


@part("maximax_and_maximin")
def test_optimist(solution, reference, draw):
    """The optimist plays the coin, and makes other choices. Then one action, and a best of 0."""
    assert solution.maximax(COIN) == "play"
    solution.maximax.agrees_on([(LONG_SHOT,), *draw(choice, 12, reference=reference)])
    solution.maximax.agrees_on(PLAIN_CHOICES)


@part("maximax_and_maximin")
def test_pessimist(solution, reference, draw):
    """The pessimist declines the coin, and makes other choices, one with a best of 0."""
    assert solution.maximin(COIN) == "decline"
    solution.maximin.agrees_on([(LONG_SHOT,), *draw(choice, 12, reference=reference)])
    solution.maximin.agrees_on(PLAIN_CHOICES)


@part("best_expectation")
def test_worked_choices(solution):
    """The rational agent plays the coin, and the robot goes forward."""
    assert solution.best_expectation(COIN) == "play"
    robot = {"left": [(1.0, -1)], "forward": [(1.0, 0.5)], "right": [(1.0, -2)]}
    assert solution.best_expectation(robot) == "forward"


@part("best_expectation")
def test_random_choices(solution, reference, draw):
    """Random choices, some with nothing but costs. Then one action, and a best of 0."""
    solution.best_expectation.agrees_on([(LONG_SHOT,), *draw(choice, 20, reference=reference)])
    solution.best_expectation.agrees_on(PLAIN_CHOICES)


@part("tree_value")
def test_second_toss(solution):
    """With the option of a second toss, the game is worth 0.75."""
    after_losing = {"stop": -2, "again": [(0.5, -4), (0.5, 1)]}
    assert solution.tree_value({"play": [(0.5, after_losing), (0.5, 3)], "decline": 0}) == 0.75


@part("tree_value")
def test_random_trees(solution, draw):
    """Random trees, and a lone leaf. Then trees worth 0."""
    solution.tree_value.agrees_on([*draw(tree, 8, depth=3), (-2.5,)], abs=1e-4)
    solution.tree_value.agrees_on(WORTHLESS_TREES)
