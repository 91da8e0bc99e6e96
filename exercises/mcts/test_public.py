import math

from exercises.shared.chomp import chomp
from exercises.shared.markets import shuffled
from grader.testing import part

MOVES = {"S": ["A", "B"], "A": ["C", "D"], "B": ["D"], "C": [], "D": []}
REWARDS = {"C": 1, "D": 0.5}
WORKED = {("S",): [42, 103], ("S", "A"): [60, 100], ("S", "B"): [1, 3]}


def statistics(rng):
    visits = int(rng.integers(1, 50))
    total = int(rng.integers(2 * visits + 1)) / 2
    return total, visits, visits + int(rng.integers(100)), round(rng.uniform(0.2, 2), 2)


def game(rng, levels):
    """Three states a level, of which some end the game early."""
    layers = [["S"]] + [[f"{name}{level}" for name in "ABC"] for level in range(1, levels + 1)]
    moves = {state: [] for layer in layers for state in layer}
    for level, layer in enumerate(layers[:-1]):
        for state in layer:
            count = rng.choice([0, 1, 2, 2, 3, 3]) if level else rng.integers(2, 4)
            moves[state] = shuffled(rng, layers[level + 1])[:count]
    return moves, {state: int(rng.integers(3)) / 2 for state in moves if not moves[state]}


def random_draws(rng, *shape):
    """Three decimals that end in 1, so that none lies on the border between two options."""
    return ((10 * rng.integers(100, size=shape) + 1) / 1000).tolist()


def run(rng, reference, iterations, levels=3, bar=None):
    """Arguments of `search` for which rounding cannot change a choice, even one iteration on."""
    while True:
        moves, rewards = chomp(bar) if bar else game(rng, levels)
        root, c = bar or "S", round(rng.uniform(0.4, 1.6), 2)
        draws = random_draws(rng, iterations, sum(map(int, bar)) if bar else levels)
        low, high = (
            reference.search(moves, rewards, root, c * nudge, draws + draws[:1])
            for nudge in (1 - 3e-6, 1 + 3e-6)
        )
        if low == high:
            return moves, rewards, root, c, draws


def selection(rng, reference, iterations):
    moves, rewards, root, c, draws = run(rng, reference, int(rng.integers(1, iterations)))
    return reference.search(moves, rewards, root, c, draws), moves, root, c


def expansion(rng, reference, iterations):
    tree, moves, root, c = selection(rng, reference, iterations)
    return tree, moves, reference.select(tree, moves, root, c)


def playout(rng, levels=4):
    moves, rewards = game(rng, levels)
    return moves, rewards, str(rng.choice(list(moves)[:7])), random_draws(rng, levels)


def update(rng, reference, iterations):
    tree, moves, path = expansion(rng, reference, iterations)
    return tree, reference.expand(tree, moves, path), int(rng.integers(5)) / 4


def finished_search(rng):
    """Visits and mean rewards that have nothing to do with each other."""
    visits = (rng.permutation(40)[:4] + 2).tolist()
    tree = {("S",): [sum(visits) / 2, sum(visits)]}
    for state, n in zip(shuffled(rng, "ABCD"), visits, strict=True):
        tree["S", state] = [int(rng.integers(1, n)), n]
        tree["S", state, "E"] = [n - 1 - tree["S", state][0], n - 1]
    return tree, "S"


@part("uct")
def test_worked_scores(solution):
    """The worked example scores 0.9045 and 2.0911."""
    assert solution.uct(60, 100, 103, math.sqrt(2)) == 0.9044578456282457
    assert solution.uct(1, 3, 103, math.sqrt(2)) == 2.0911215246369457


@part("uct")
def test_random_scores(solution, draw):
    """Random statistics, a child with no visits, and c = 0."""
    solution.uct.agrees_on([(0, 0, 5, 1.0), (1, 1, 3, 0.0), *draw(statistics, 6)])


@part("select")
def test_worked_selection(solution):
    """The worked example selects the less visited child, unless c = 0."""
    assert solution.select(WORKED, MOVES, "S", math.sqrt(2)) == ("S", "B")
    assert solution.select(WORKED, MOVES, "S", 0) == ("S", "A")
    assert solution.expand(WORKED, MOVES, ("S", "A")) == ("S", "A", "C")


@part("select")
def test_random_selections(solution, reference, draw):
    """Selection and expansion in random trees."""
    solution.select.agrees_on(draw(selection, 12, reference=reference, iterations=14))
    solution.expand.agrees_on(draw(expansion, 12, reference=reference, iterations=14))


@part("simulate")
def test_whose_reward(solution):
    """A win for the player who moves into C is a loss for the one who moved into A."""
    assert solution.simulate(MOVES, REWARDS, "C", []) == 1
    assert solution.simulate(MOVES, REWARDS, "A", [0.2]) == 0
    assert solution.simulate(MOVES, REWARDS, "A", [0.7]) == 0.5
    assert solution.simulate(MOVES, REWARDS, "S", [0.2, 0.2]) == 1


@part("simulate")
def test_random_playouts(solution, draw):
    """Random games and draws."""
    solution.simulate.agrees_on(draw(playout, 24))


@part("back_up")
def test_random_updates(solution, reference, draw):
    """A win backed up from a new node, and random updates."""
    cases = [(WORKED, ("S", "B", "D"), 1), *draw(update, 8, reference=reference, iterations=10)]
    solution.back_up.agrees_on(cases)


@part("best_move")
def test_moves_by_visits(solution, draw):
    """The worked example plays the most visited child. Random trees."""
    assert solution.best_move(WORKED, "S") == "A"
    solution.best_move.agrees_on(draw(finished_search, 10))


@part("search")
def test_small_searches(solution, reference, draw):
    """The whole tree after a few iterations on random games, and after none."""
    cases = [(MOVES, REWARDS, "S", 1.0, [])]
    for iterations in (2, 8, 20):
        cases += draw(run, 2, reference=reference, iterations=iterations)
    solution.search.agrees_on(cases)


@part("search")
def test_small_chomp(solution, reference, draw):
    """40 iterations of Chomp on a 2×3 bar."""
    solution.search.agrees_on(draw(run, 1, reference=reference, iterations=40, bar="33"))
