import math
from dataclasses import dataclass, field
from functools import partial

from exercises.shared.game_trees import (
    HUGE_TREES,
    TEXTBOOK_TREE,
    ZERO_TREES,
    close_turn,
    map_leaves,
    random_turn,
)
from grader.testing import part

# A problem is a tree of numbers, whether MAX moves, the answer and the number of leaves needed.
# In each of these, the first leaf cuts off the 9 or -9, three levels below it.
DEEP_CUTS = [
    ([5, [[[1, 9], 7], 8]], True, 7, 4),
    ([-5, [[[-1, -9], -7], -8]], False, -7, 4),
    ([4, [[[2, 9], 3], 6]], True, 4, 3),
    ([5, [[[1, 9, 10], 7], 8]], True, 7, 4),
]
# For MAX. The first branch's bound must outlast the second to cut the third, and just fails to cut
# the fourth. `NESTED` puts MIN in the same position, one level down.
TIGHT = [[5, 9], [1, 8], [3, 7], [6, 4]]
NESTED = [map_leaves(TIGHT, lambda value: -value), [[-5.5, -12], [11, 13]]]
LONE_LEAVES = [(4, True, 4, 1), (-2.5, True, -2.5, 1), (7, False, 7, 1)]
# The 0 is the value, the index of the best branch, and the bound that cuts off the last leaf.
ZERO_BOUNDS = [([0, [-1, 5]], True, 0, 2), ([0, [1, -5]], False, 0, 2), ([0, [-3, 2]], True, 0, 2)]
HUGE_VALUES = [
    ([[2 * size, 4 * size], [3 * size, 5 * size]], size > 0, 3 * size, 4)
    for size in (1e4, -1e4, 1e30, -1e30)
]
HUGE_VALUES += [(tree, side, min(tree, key=abs), 3) for tree, side in HUGE_TREES]
EXTREME_BRANCHES = [
    (tree, side, tree.index(min(tree, key=abs)), len(tree))
    for tree, side in ZERO_TREES + HUGE_TREES
]
SMALL_BRANCHES = [
    ([4, 7], True, 1, 2),
    ([4, 7], False, 0, 2),
    ([[9, 3], 5], True, 1, 3),
    ([[2, 8], 5], False, 1, 3),
]
LONE_CHILDREN = [([3], True, 0, 1), ([[2, 3]], True, 0, 2), ([[5, 1]], False, 0, 2)]


@dataclass
class Leaves:
    values: dict
    evaluated: list = field(init=False, repr=False, default_factory=list)

    def evaluate(self, leaf):
        self.evaluated.append(leaf)
        return self.values[leaf]


@dataclass
class Game:
    """A state that is not in `moves` has no successors."""

    moves: dict
    values: dict
    evaluated: list = field(init=False, repr=False, default_factory=list)

    def successors(self, state):
        return list(self.moves.get(state, ()))

    def evaluate(self, state):
        self.evaluated.append(state)
        return self.values[state]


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


def problem(rng, reference, function, make=random_turn, **options):
    """A problem in which some leaf can be skipped."""
    while True:
        numbers, maximising = make(rng, **options)
        tree, values = named(numbers)
        leaves = Leaves(values)
        answer = getattr(reference, function)(tree, leaves.evaluate, maximising)
        if len(leaves.evaluated) < len(values):
            return numbers, maximising, answer, len(leaves.evaluated)


def problems(draw, reference, function, count, **options):
    return draw(partial(problem, **options), count, reference=reference, function=function)


def tight_turn(rng, maximising, nested=False, sign=1, unit=1):
    """`TIGHT` or `NESTED` for either player, with all its values on one side of 0."""
    shift, side = sign * int(rng.integers(14, 30)), 1 if maximising else -1
    tree = map_leaves(NESTED if nested else TIGHT, lambda value: (side * value + shift) * unit)
    return tree, maximising


def tight_problems(trees, maximising, unit=1):
    """Of the two, one has only positive values and the other only negative ones."""
    options = {"make": tight_turn, "maximising": maximising, "unit": unit}
    sign = 1 if maximising else -1
    return trees(1, sign=-sign, **options) + trees(1, nested=True, sign=sign, **options)


def tight_game(rng, reference, nested, sign, unit=1):
    """Every line of play reaches the depth limit."""
    fields = game_of(tight_turn(rng, True, nested, sign, unit)[0])
    return fields, *solved(reference, Game(*fields), "S", 2 + nested)


def tight_games(draw, reference, **options):
    return [
        draw(tight_game, 1, reference=reference, nested=nested, sign=sign, **options)[0]
        for nested, sign in [(False, -1), (True, 1)]
    ]


def solved(reference, game, root, depth):
    answer = reference.search(root, depth, game.successors, game.evaluate)
    return root, depth, answer, len(game.evaluated)


def maxit(rng, reference, size, depth):
    """Its scores all differ, and lie between -100 and 100."""
    while True:
        numbers = rng.permutation([*range(-13, 0), *range(1, 14)])[: size**2]
        game = Maxit(numbers.reshape(size, size).tolist())
        run = solved(reference, game, "", depth)
        if len({round(score, 9) for score in game.evaluated}) == len(game.evaluated):
            return (game.grid,), *run


def game_of(tree):
    """The fields of a `Game` that starts at "S"."""
    moves, values = {}, {}

    def visit(state, node):
        if isinstance(node, list):
            moves[state] = [state.strip("S") + letter for letter in "abcd"[: len(node)]]
            for after, child in zip(moves[state], node, strict=True):
                visit(after, child)
        else:
            values[state] = node

    visit("S", tree)
    return moves, values


def short_game(rng, reference, levels, depth, widest=3):
    """Every line of play ends before `depth`, and some leaf can be skipped."""
    tree, *_ = problem(rng, reference, "alpha_beta", depth=levels, widest=widest, maximising=True)
    fields = game_of(tree)
    return fields, *solved(reference, Game(*fields), "S", depth)


# Values of 0, and values beyond any large number that might stand in for infinity.
EXTREME_GAMES = [
    (game_of([0, -1]), "S", 1, (0, "a"), 2),
    (game_of([[0, 4], [-1, 5]]), "S", 2, (0, "a"), 3),
    *[(game_of([-2 * size, -size]), "S", 1, (-size, "b"), 2) for size in (1e4, 1e30)],
    *[
        (game_of([[size, 4 * size], [3 * size, 2 * size]]), "S", 2, (2 * size, "b"), 4)
        for size in (1e4, 1e9, 1e30)
    ],
]


def within_budget(function, runs):
    """A run is (arguments, the object that counts, the answer, the calls allowed)."""

    def check(answer, *arguments):
        counter = next(given.__self__ for given in arguments if callable(given))
        expected, budget = next(run[2:] for run in runs if run[1] is counter)
        assert answer == expected
        calls = len(counter.evaluated)
        assert calls <= budget, "your calls of `evaluate`, compared with what alpha-beta needs"

    function.satisfies([run[0] for run in runs], check)


def uncounted(problems):
    """Only the answer is checked, so that a slip in pruning does not cost every test."""
    return [(*problem[:-1], math.inf) for problem in problems]


def prunes(function, problems):
    runs = []
    for numbers, maximising, answer, budget in problems:
        tree, values = named(numbers)
        leaves = Leaves(values)
        runs.append(((tree, leaves.evaluate, maximising), leaves, answer, budget))
    within_budget(function, runs)


def plays(solution, games, kind=Game):
    runs = []
    for fields, root, depth, answer, budget in games:
        game = kind(*fields)
        runs.append(((root, depth, game.successors, game.evaluate), game, answer, budget))
    within_budget(solution.search, runs)


def maxit_games(draw, reference, sizes):
    """`sizes` holds (number of games, size of the grid, depth)."""
    return [
        game
        for count, size, depth in sizes
        for game in draw(maxit, count, reference=reference, size=size, depth=depth)
    ]


@part("alpha_beta")
def test_cuts(solution, reference, draw):
    """The value is that of minimax, and leaves that cannot matter are skipped."""
    trees = partial(problems, draw, reference, "alpha_beta")
    cases = trees(6, depth=2, widest=2) + trees(2, depth=3, widest=2)
    prunes(solution.alpha_beta, cases + tight_problems(trees, True))


@part("alpha_beta")
def test_textbook_tree(solution):
    """The worked tree has the value 3, and the leaves 4 and 6 are skipped."""
    tree, values = named(TEXTBOOK_TREE)
    leaves = Leaves(values)
    assert solution.alpha_beta(tree, leaves.evaluate) == 3
    skipped = {values[leaf] for leaf in values if leaf not in leaves.evaluated}
    assert skipped >= {4, 6}, "the leaves that you skipped"


@part("alpha_beta")
def test_deep_cuts(solution):
    """A bound from any ancestor can cause pruning, not only one from the parent."""
    prunes(solution.alpha_beta, DEEP_CUTS)


@part("alpha_beta")
def test_close_values(solution, reference, draw):
    """Values that differ only slightly are distinguished, and returned exactly."""
    trees = partial(problems, draw, reference, "alpha_beta", make=close_turn, depth=2)
    prunes(solution.alpha_beta, trees(2, maximising=True) + trees(2, maximising=False))


@part("alpha_beta", corner=True)
def test_lone_leaf(solution):
    """A tree that is a single leaf has the value of that leaf."""
    prunes(solution.alpha_beta, LONE_LEAVES)


@part("alpha_beta", corner=True)
def test_zero_bounds(solution):
    """A bound of 0 causes pruning like any other bound."""
    prunes(solution.alpha_beta, ZERO_BOUNDS)


@part("alpha_beta", corner="extreme values")
def test_huge_values(solution):
    """A tree's value may be very large or very negative."""
    prunes(solution.alpha_beta, HUGE_VALUES)


@part("best_branch")
def test_small_branches(solution):
    """MAX takes the branch with the highest value, and MIN that with the lowest."""
    prunes(solution.best_branch, SMALL_BRANCHES)


@part("best_branch")
def test_textbook_branch(solution):
    """MAX takes branch 0 of the worked tree."""
    tree, values = named(TEXTBOOK_TREE)
    assert solution.best_branch(tree, Leaves(values).evaluate) == 0


@part("best_branch")
def test_branch_cuts(solution, reference, draw):
    """The bound from one branch is used to prune the next."""
    trees = partial(problems, draw, reference, "best_branch")
    cases = trees(3, depth=2, widest=2) + trees(6, depth=2)
    prunes(
        solution.best_branch,
        cases + tight_problems(trees, True, 1 / 8000) + tight_problems(trees, False),
    )


@part("best_branch", corner="extreme values")
def test_branches_of_any_size(solution):
    """The best branch's value may be 0, very large or very negative."""
    prunes(solution.best_branch, EXTREME_BRANCHES)


@part("best_branch", corner=True)
def test_lone_child(solution):
    """The only branch is the best one."""
    prunes(solution.best_branch, LONE_CHILDREN)


@part("best_first")
def test_small_order(solution):
    """MAX's best branch comes first, and so does MIN's best leaf in each branch."""
    assert solution.best_first([[4, 2], [8, 3]]) == [[3, 8], [2, 4]]


@part("best_first")
def test_order(solution, draw):
    """At every level, the children are sorted by value, best first for the player to move."""
    cases = draw(random_turn, 4, depth=2) + draw(random_turn, 5, depth=3, widest=2)
    solution.best_first.agrees_on(cases + draw(close_turn, 2, depth=2, maximising=True))


@part("search")
def test_depth(solution, reference, draw):
    """A state that is `depth` moves below the root is a leaf."""
    games = maxit_games(draw, reference, [(2, 2, 1), (3, 3, 2), (2, 3, 3)])
    plays(solution, uncounted(games), Maxit)


@part("search", corner=True)
def test_finished_games(solution, reference, draw):
    """A state with no successors is a leaf, however much depth is left."""
    games = draw(short_game, 4, reference=reference, levels=2, depth=4, widest=2)
    plays(solution, uncounted(games))


@part("search")
def test_search_cuts(solution, reference, draw):
    """States that cannot matter are not evaluated."""
    plays(solution, maxit_games(draw, reference, [(2, 3, 2), (1, 3, 4)]), Maxit)
    plays(solution, tight_games(draw, reference))


@part("search", corner="extreme values")
def test_scores_of_any_size(solution):
    """A state's value may be 0, very large or very negative."""
    plays(solution, uncounted(EXTREME_GAMES))
