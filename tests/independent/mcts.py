import numpy as np


def uct(total, visits, parent_visits, c):
    if not visits:
        return np.inf
    return (total + c * np.sqrt(visits * np.log(parent_visits))) / visits


def select(tree, moves, root, c):
    def descend(path):
        children = [(*path, state) for state in moves[path[-1]]]
        if not children or set(children) - tree.keys():
            return path
        return descend(children[np.argmax([uct(*tree[k], tree[path][1], c) for k in children])])

    return descend((root,))


def expand(tree, moves, path):
    for state in moves[path[-1]]:
        if (*path, state) not in tree:
            tree[*path, state] = [0, 0]
            return (*path, state)
    return path


def simulate(moves, rewards, state, draws):
    options = moves[state]
    if not options:
        return rewards[state]
    return 1 - simulate(moves, rewards, options[int(draws[0] * len(options))], draws[1:])


def back_up(tree, path, reward):
    if not path:
        return tree
    total, visits = tree.get(path, (0, 0))
    return back_up(tree | {path: [total + reward, visits + 1]}, path[:-1], 1 - reward)


def best_move(tree, root):
    return sorted((n, path[-1]) for path, (_, n) in tree.items() if path[:-1] == (root,))[-1][1]


def search(moves, rewards, root, c, draws):
    tree = {(root,): [0, 0]}
    for row in draws:
        path = expand(tree, moves, select(tree, moves, root, c))
        tree = back_up(tree, path, simulate(moves, rewards, path[-1], row))
    return tree
