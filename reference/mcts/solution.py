"""Monte Carlo tree search."""

import math
from collections.abc import Mapping, Sequence

Moves = Mapping[str, Sequence[str]]
Path = tuple[str, ...]
Tree = dict[Path, list[float]]


def uct(total: float, visits: float, parent_visits: float, c: float) -> float:
    if visits == 0:
        return math.inf
    return total / visits + c * math.sqrt(math.log(parent_visits) / visits)


def children(moves: Moves, path: Path) -> list[Path]:
    return [(*path, state) for state in moves[path[-1]]]


def select(tree: Tree, moves: Moves, root: str, c: float) -> Path:
    def score(child: Path) -> float:
        total, visits = tree[child]
        _, parent_visits = tree[child[:-1]]
        return uct(total, visits, parent_visits, c)

    path: Path = (root,)
    while (options := children(moves, path)) and all(child in tree for child in options):
        path = max(options, key=score)
    return path


def expand(tree: Tree, moves: Moves, path: Path) -> Path:
    return next((child for child in children(moves, path) if child not in tree), path)


def simulate(
    moves: Moves, rewards: Mapping[str, float], state: str, draws: Sequence[float]
) -> float:
    options = moves[state]
    if not options:
        return rewards[state]
    return 1 - simulate(moves, rewards, options[int(draws[0] * len(options))], draws[1:])


def back_up(tree: Tree, path: Path, reward: float) -> Tree:
    while path:
        total, visits = tree.get(path, [0, 0])
        tree[path] = [total + reward, visits + 1]
        path, reward = path[:-1], 1 - reward
    return tree


def best_move(tree: Tree, root: str) -> str:
    visits = {path[1]: n for path, (_, n) in tree.items() if path[:-1] == (root,)}
    return max(visits, key=lambda state: visits[state])


def search(
    moves: Moves,
    rewards: Mapping[str, float],
    root: str,
    c: float,
    draws: Sequence[Sequence[float]],
) -> Tree:
    tree: Tree = {(root,): [0, 0]}
    for row in draws:
        path = expand(tree, moves, select(tree, moves, root, c))
        tree = back_up(tree, path, simulate(moves, rewards, path[-1], row))
    return tree
