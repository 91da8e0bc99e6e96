from math import inf
from types import SimpleNamespace


def negamax(root, depth, children, evaluate, sign):
    def opened(options, side, low, high):
        return SimpleNamespace(options=options, side=side, low=low, high=high, done=0, best=None)

    stack = [opened(children(root), sign, -inf, inf)]
    while True:
        node = stack[-1]
        if node.done == len(node.options) or node.low >= node.high:
            stack.pop()
            if not stack:
                return sign * node.low, node.best
            value, node = -node.low, stack[-1]
        else:
            child = node.options[node.done]
            below = children(child) if len(stack) < depth else []
            if below:
                stack.append(opened(below, -node.side, -node.high, -node.low))
                continue
            value = node.side * evaluate(child)
        if value > node.low:
            node.low, node.best = value, node.done
        node.done += 1


def branches(tree):
    return tree if isinstance(tree, list) else []


def alpha_beta(tree, evaluate, maximising=True):
    return negamax([tree], inf, branches, evaluate, -1 if maximising else 1)[0]


def best_branch(tree, evaluate, maximising=True):
    return negamax(tree, inf, branches, evaluate, 1 if maximising else -1)[1]


def first_leaf(tree):
    while branches(tree):
        tree = tree[0]
    return tree


def best_first(tree, maximising=True):
    if not branches(tree):
        return tree
    ordered = [best_first(child, not maximising) for child in tree]
    return sorted(ordered, key=first_leaf, reverse=maximising)


def search(state, depth, successors, evaluate):
    value, index = negamax(state, depth, successors, evaluate, 1)
    return value, successors(state)[index]
