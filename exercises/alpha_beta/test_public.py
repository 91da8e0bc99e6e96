from dataclasses import dataclass, field

from exercises.shared.game_trees import TEXTBOOK_TREE, map_leaves, random_turn
from grader.testing import part

ORDERED = [[3, 8, 12], [2, 4, 6], [2.5, 5, 14]]
# The 5 cuts off the 9, three levels below it.
DEEP_CUT = [5, [[[1, 9], 7], 8]]
# A bound of 0 is easily taken for no bound yet. Branch 0 is best, and two leaves are needed.
ZERO_BOUNDS = [([0, [-1, 5]], True, 0, 2), ([0, [1, -5]], False, 0, 2)]


@dataclass
class Leaves:
    values: dict
    evaluated: list = field(init=False, repr=False, default_factory=list)

    def evaluate(self, leaf):
        self.evaluated.append(leaf)
        return self.values[leaf]


@dataclass
class Maxit:
    """MAX takes a number from the current row, and MIN from the current column, starting in row 0.

    A state is the cells taken so far, such as "02 12 ". Later numbers count a little less.
    """

    grid: list
    evaluated: list = field(init=False, repr=False, default_factory=list)

    def successors(self, state):
        taken = state.split()
        row, column = taken[-1] if taken else "00"
        lines = map(str, range(len(self.grid)))
        cells = [line + column if len(taken) % 2 else row + line for line in lines]
        return [f"{state}{cell} " for cell in cells if cell not in taken]

    def evaluate(self, state):
        taken = [self.grid[int(row)][int(column)] for row, column in state.split()]
        score = sum((-0.97) ** turn * number for turn, number in enumerate(taken))
        self.evaluated.append(score)
        return score


def named(numbers):
    values = {}

    def name(value):
        values[leaf := f"L{len(values)}"] = value
        return leaf

    return map_leaves(numbers, name), values


def problem(rng, reference, function, depth, widest=3):
    """A tree that can be pruned, who moves, the answer and the number of leaves needed."""
    while True:
        numbers, maximising = random_turn(rng, depth, widest)
        tree, values = named(numbers)
        leaves = Leaves(values)
        answer = getattr(reference, function)(tree, leaves.evaluate, maximising)
        if len(leaves.evaluated) < len(values):
            return numbers, maximising, answer, len(leaves.evaluated)


def maxit(rng, reference, size, depth):
    while True:
        game = Maxit((rng.permutation(199)[: size**2] - 99).reshape(size, size).tolist())
        answer = reference.search("", depth, game.successors, game.evaluate)
        if len({round(score, 9) for score in game.evaluated}) == len(game.evaluated):
            return game.grid, depth, answer, len(game.evaluated)


def within_budget(function, runs):
    """A run is (arguments, the object that counts, the answer, the calls allowed)."""

    def check(answer, *arguments):
        counter = next(given.__self__ for given in arguments if callable(given))
        expected, budget = next(run[2:] for run in runs if run[1] is counter)
        assert answer == expected
        calls = len(counter.evaluated)
        assert calls <= budget, "your calls of `evaluate`, against what alpha-beta needs"

    function.satisfies([run[0] for run in runs], check)


def prunes(function, problems):
    runs = []
    for numbers, maximising, answer, budget in problems:
        tree, values = named(numbers)
        leaves = Leaves(values)
        runs.append(((tree, leaves.evaluate, maximising), leaves, answer, budget))
    within_budget(function, runs)


def plays(solution, games):
    runs = []
    for grid, depth, answer, budget in games:
        game = Maxit(grid)
        runs.append((("", depth, game.successors, game.evaluate), game, answer, budget))
    within_budget(solution.search, runs)


@part("alpha_beta")
def test_textbook_tree(solution):
    """The worked tree is worth 3, and the leaves 4 and 6 are skipped."""
    tree, values = named(TEXTBOOK_TREE)
    leaves = Leaves(values)
    assert solution.alpha_beta(tree, leaves.evaluate) == 3
    skipped = {values[leaf] for leaf in values if leaf not in leaves.evaluated}
    assert skipped >= {4, 6}, "the leaves that you skipped"


@part("alpha_beta")
def test_random_trees(solution, reference, draw):
    """A lone leaf, a tree in perfect order, a cut from far above, and random trees."""
    problems = [(4, True, 4, 1), (ORDERED, True, 3, 5), (DEEP_CUT, True, 7, 4)]
    problems += draw(problem, 8, reference=reference, function="alpha_beta", depth=3)
    prunes(solution.alpha_beta, problems)
    prunes(solution.alpha_beta, ZERO_BOUNDS)


@part("best_branch")
def test_branches(solution, reference, draw):
    """MAX takes branch 0 of the worked tree. Random trees, with no extra leaves evaluated."""
    tree, values = named(TEXTBOOK_TREE)
    assert solution.best_branch(tree, Leaves(values).evaluate) == 0
    problems = [(ORDERED, True, 0, 5), (DEEP_CUT, True, 1, 4)]
    problems += draw(problem, 10, reference=reference, function="best_branch", depth=3)
    prunes(solution.best_branch, problems)
    prunes(solution.best_branch, [*ZERO_BOUNDS, ([[2, 3]], True, 0, 2)])


@part("best_first")
def test_ordering(solution, draw):
    """A small tree, a lone leaf and random trees."""
    assert solution.best_first([[4, 2], [8, 3]]) == [[3, 8], [2, 4]]
    solution.best_first.agrees_on([(4, True), *draw(random_turn, 6, depth=3)])


@part("search")
def test_maxit(solution, reference, draw):
    """Small games of Maxit, some of which end before the depth is reached."""
    games = [
        game
        for size, depth in [(2, 1), (2, 5), (3, 2), (3, 3), (3, 7), (4, 4)]
        for game in draw(maxit, 1, reference=reference, size=size, depth=depth)
    ]
    plays(solution, games)
