from grader.testing import mistake
from reference.minimax import solution
from reference.minimax.solution import Tree, outcome


@mistake("tree_value")
def never_switched_players(tree: Tree, maximising: bool = True) -> float:
    """You return the best leaf of the whole tree. The opponent chooses at every other level."""
    if not isinstance(tree, list):
        return tree
    return (max if maximising else min)(never_switched_players(t, maximising) for t in tree)


@mistake("tree_value")
def started_the_best_at_zero(tree: Tree, maximising: bool = True) -> float:
    """Your best-so-far starts at 0, which wins whenever all of a node's children are worse."""
    if not isinstance(tree, list):
        return tree
    values = [started_the_best_at_zero(child, not maximising) for child in tree]
    return max(0, *values) if maximising else min(0, *values)


@mistake("best_branch")
def moved_twice_at_the_root(tree: list[Tree], maximising: bool = True) -> int:
    """You value the root's children as if the same player moved again. Whose turn is it there?"""
    values = [solution.tree_value(child, maximising) for child in tree]
    return values.index(max(values) if maximising else min(values))


@mistake("outcome")
def called_every_full_board_a_draw(board: str) -> int | None:
    """Every full board is a draw in your code. What if the ninth move makes a line?"""
    return outcome(board) if "." in board else 0


@mistake("next_boards")
def played_on_after_a_win(board: str) -> list[str]:
    """You offer moves on a board where somebody has already won."""
    return list(solution.moves(board).values())


@mistake("best_move")
def maximised_for_both_players(board: str) -> int:
    """When O is to move, you choose what is best for X. From whose side are the values?"""
    values = solution.move_values(board)
    return max(values, key=lambda cell: values[cell])
