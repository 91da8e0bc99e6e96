import math
from functools import cache

import networkx as nx
import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.minimax import alpha_beta_search

from exercises.alpha_beta.test_public import Leaves, Maxit, named
from exercises.mcts.test_public import game as random_game
from exercises.shared.chomp import chomp
from exercises.shared.game_trees import random_turn
from exercises.shared.search_problems import network, one_way_streets, trip
from exercises.shared.search_worlds import Roads
from reference.alpha_beta import solution as pruning
from reference.heuristic_search import solution as heuristic
from reference.mcts import solution as mcts
from reference.minimax import solution as minimax


def digraph(graph):
    return nx.DiGraph({s: {t: {"weight": c} for t, c in out.items()} for s, out in graph.items()})


@pytest.mark.parametrize("seed", range(15))
def test_true_costs_match_networkx(seed):
    graph, goal = one_way_streets(np.random.default_rng(seed), size=10)
    costs = nx.shortest_path_length(digraph(graph), target=goal, weight="weight")
    assert heuristic.costs_to_goal(graph, goal) == dict.fromkeys(graph, math.inf) | dict(costs)


@pytest.mark.parametrize("seed", range(15))
def test_a_star_matches_networkx_with_inconsistent_estimates(seed):
    rng = np.random.default_rng(seed)
    graph, start, goal = network(rng, 25)
    costs = dict(nx.shortest_path_length(digraph(graph), target=goal, weight="weight"))
    roads = Roads(graph, {state: costs[state] * int(rng.integers(2)) for state in graph})
    assert heuristic.is_admissible(graph, roads.estimates, goal)
    path = heuristic.a_star(start, goal, roads.successors, roads.heuristic)
    assert nx.path_weight(digraph(graph), path, "weight") == costs[start]
    greedy = heuristic.greedy_best_first(start, goal, roads.successors, roads.heuristic)
    assert nx.is_simple_path(digraph(graph), greedy)


@pytest.mark.parametrize("seed", range(15))
def test_networkx_expands_only_the_states_that_the_suite_allows(seed):
    (graph, estimates), start, goal, cost, allowed = trip(
        np.random.default_rng(seed), heuristic, 16
    )
    assert heuristic.is_consistent(graph, estimates, goal)
    expanded = set()

    def weight(state, after, _):
        expanded.add(state)
        return graph[state][after]

    path = nx.astar_path(digraph(graph), start, goal, lambda state, _: estimates[state], weight)
    assert nx.path_weight(digraph(graph), path, "weight") == cost
    assert expanded <= set(allowed)


@pytest.mark.parametrize("seed", range(12))
def test_tic_tac_toe_matches_open_spiel(seed):
    rng, game = np.random.default_rng(seed), pyspiel.load_game("tic_tac_toe")

    def board(state):
        return str(state).replace("\n", "").upper()

    def value(state):
        return alpha_beta_search(game, state, maximizing_player_id=0)[0]

    state = game.new_initial_state()
    while not state.is_terminal():
        assert minimax.outcome(board(state)) is None
        after = [board(state.child(action)) for action in state.legal_actions()]
        assert minimax.next_boards(board(state)) == after
        if len(state.history()) >= 3:
            best = state.child(minimax.best_move(board(state)))
            assert minimax.board_value(board(state)) == value(state) == value(best)
        state.apply_action(rng.choice(state.legal_actions()))
    assert minimax.outcome(board(state)) == state.returns()[0]


def test_the_handouts_counts_of_tic_tac_toe():
    @cache
    def nodes(board):
        return 1 + sum(map(nodes, minimax.next_boards(board)))

    assert (nodes("." * 9), nodes.cache_info().currsize) == (549_946, 5_478)


@pytest.mark.parametrize("seed", range(20))
def test_alpha_beta_matches_minimax(seed):
    numbers, maximising = random_turn(np.random.default_rng(seed), depth=5)
    tree, values = named(numbers)
    for ours, plain in [("alpha_beta", minimax.tree_value), ("best_branch", minimax.best_branch)]:
        assert getattr(pruning, ours)(tree, values.get, maximising) == plain(numbers, maximising)


@pytest.mark.parametrize(("width", "depth"), [(2, 6), (3, 5), (4, 4)])
def test_perfect_order_reaches_knuth_and_moores_bound(width, depth):
    numbers = np.random.default_rng(0).permutation(width**depth).reshape([width] * depth).tolist()
    tree, values = named(pruning.best_first(numbers))
    leaves = Leaves(values)
    assert pruning.alpha_beta(tree, leaves.evaluate) == minimax.tree_value(numbers)
    assert len(leaves.evaluated) == width ** math.ceil(depth / 2) + width ** (depth // 2) - 1


@pytest.mark.parametrize("depth", range(1, 10))
def test_search_matches_minimax_on_the_unfolded_game(depth):
    game = Maxit(np.random.default_rng(depth).normal(size=(3, 3)).tolist())

    def unfold(state, left):
        options = game.successors(state) if left else []
        return [unfold(after, left - 1) for after in options] or game.evaluate(state)

    tree = unfold("", depth)
    expected = minimax.tree_value(tree), game.successors("")[minimax.best_branch(tree)]
    assert pruning.search("", depth, game.successors, game.evaluate) == expected


@pytest.mark.parametrize("seed", range(8))
def test_mcts_finds_a_minimax_move(seed):
    rng = np.random.default_rng(seed)
    root = {0: "33", 1: "333"}.get(seed, "S")
    moves, rewards = random_game(rng, 4) if root == "S" else chomp(root)

    def unfold(state, root_moved):
        if moves[state]:
            return [unfold(after, not root_moved) for after in moves[state]]
        return rewards[state] if root_moved else 1 - rewards[state]

    tree = mcts.search(moves, rewards, root, 1.0, rng.random((1000, 9)).tolist())
    chosen = unfold(mcts.best_move(tree, root), True)
    assert minimax.tree_value(chosen, False) == minimax.tree_value(unfold(root, False))
