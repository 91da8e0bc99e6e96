from functools import partial

from exercises.alpha_beta.test_public import (
    DEEP_CUTS,
    EXTREME_BRANCHES,
    EXTREME_GAMES,
    HUGE_VALUES,
    LONE_CHILDREN,
    LONE_LEAVES,
    SMALL_BRANCHES,
    ZERO_BOUNDS,
    Game,
    Maxit,
    game_of,
    maxit_games,
    plays,
    problems,
    prunes,
    short_game,
    solved,
    tight_games,
    tight_problems,
    uncounted,
)
from exercises.shared.game_trees import close_turn, long_turn, random_turn
from grader.testing import part


def long_with_a_cut(rng, maximising):
    tree, _ = long_turn(rng, 14, not maximising)
    side = 1 if maximising else -1
    return [tree, [-50 * side, 60 * side]], maximising


def long_game(rng, reference):
    fields = game_of(long_turn(rng, 7, True)[0])
    return fields, *solved(reference, Game(*fields), "S", 8)


@part("alpha_beta")
def test_cuts(solution, reference, draw):
    """The value is that of minimax, and leaves that cannot matter are skipped."""
    trees = partial(problems, draw, reference, "alpha_beta")
    cases = tight_problems(trees, True) + tight_problems(trees, False) + trees(5, depth=3)
    prunes(solution.alpha_beta, cases)


@part("alpha_beta")
def test_deep_cuts(solution, reference, draw):
    """In a deep tree, a bound from any ancestor can cut."""
    trees = partial(problems, draw, reference, "alpha_beta")
    cases = DEEP_CUTS + tight_problems(trees, True) + tight_problems(trees, False)
    cases += trees(1, make=long_with_a_cut, maximising=True)
    prunes(solution.alpha_beta, cases + trees(3, depth=5, widest=2))


@part("alpha_beta")
def test_close_values(solution, reference, draw):
    """Values that differ only slightly are told apart, and returned exactly."""
    trees = partial(problems, draw, reference, "alpha_beta")
    cases = tight_problems(trees, True, 1 / 9000) + tight_problems(trees, False, 1 / 9000)
    for maximising in (True, False):
        cases += trees(2, make=close_turn, depth=3, maximising=maximising)
    prunes(solution.alpha_beta, cases)


@part("alpha_beta", corner=True)
def test_lone_leaf(solution):
    """A tree that is a single leaf is worth that leaf."""
    prunes(solution.alpha_beta, LONE_LEAVES)


@part("alpha_beta", corner=True)
def test_zero_bounds(solution):
    """A bound of 0 cuts like any other."""
    prunes(solution.alpha_beta, ZERO_BOUNDS)


@part("alpha_beta", corner=True)
def test_huge_values(solution):
    """A tree's value may be as large as any number."""
    prunes(solution.alpha_beta, HUGE_VALUES)


def branch_problems(draw, reference, maximising):
    """Too shallow for a cut by a far ancestor, which `alpha_beta` is marked on."""
    trees = partial(problems, draw, reference, "best_branch")
    cases = tight_problems(trees, maximising) + tight_problems(trees, maximising, 1 / 9000)[:1]
    side = 1 if maximising else -1
    cases += [([side, 2 * side, 3 * side], maximising, 2, 3), ([side, -side], maximising, 0, 2)]
    return cases + trees(6, depth=2, widest=4, maximising=maximising)


@part("best_branch")
def test_branch_for_max(solution, reference, draw):
    """MAX finds the highest branch."""
    prunes(solution.best_branch, uncounted(branch_problems(draw, reference, True)))


@part("best_branch")
def test_branch_for_min(solution, reference, draw):
    """MIN finds the lowest branch."""
    prunes(solution.best_branch, uncounted(branch_problems(draw, reference, False)))


@part("best_branch")
def test_branch_cuts(solution, reference, draw):
    """What one branch shows cuts the next."""
    trees = partial(problems, draw, reference, "best_branch")
    cases = tight_problems(trees, True) + tight_problems(trees, False)
    prunes(solution.best_branch, SMALL_BRANCHES + cases + trees(2, depth=2, widest=4))


@part("best_branch", corner=True)
def test_branches_of_any_size(solution):
    """The best branch may be worth 0, or as much as any number."""
    prunes(solution.best_branch, EXTREME_BRANCHES)


@part("best_branch", corner=True)
def test_lone_child(solution):
    """The only branch is the best one."""
    prunes(solution.best_branch, LONE_CHILDREN)


@part("best_first")
def test_order(solution, draw):
    """At every level, the children are in order of value, the mover's best first."""
    cases = draw(random_turn, 3, depth=4, maximising=True)
    cases += draw(close_turn, 3, depth=3, maximising=False)
    solution.best_first.agrees_on(cases + draw(long_turn, 1, depth=10, maximising=True))


@part("search")
def test_depth(solution, reference, draw):
    """A state that is `depth` moves below the root is a leaf."""
    games = maxit_games(draw, reference, [(3, 3, 1), (4, 3, 2), (4, 3, 3), (2, 3, 4), (1, 3, 5)])
    plays(solution, uncounted(games), Maxit)
    plays(solution, uncounted(tight_games(draw, reference, unit=1 / 9000)))


@part("search")
def test_finished_games(solution, reference, draw):
    """A state with no successors is a leaf, however much depth is left."""
    games = tight_games(draw, reference, spare=3, unit=1 / 9000)
    games += draw(short_game, 3, reference=reference, levels=4, depth=7, widest=2)
    plays(solution, uncounted(games + draw(long_game, 1, reference=reference)))


@part("search")
def test_search_cuts(solution, reference, draw):
    """States that cannot matter are not evaluated."""
    tree, _, value, budget = DEEP_CUTS[0]
    deep_cut = game_of(tree), "S", 4, (value, "b"), budget
    plays(solution, [deep_cut, *tight_games(draw, reference, unit=1 / 9000)])
    plays(solution, maxit_games(draw, reference, [(1, 3, 4)]), Maxit)


@part("search", corner=True)
def test_scores_of_any_size(solution):
    """A state's value may be 0, or as large as any number."""
    plays(solution, uncounted(EXTREME_GAMES))
