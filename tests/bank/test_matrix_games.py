import warnings

import nashpy
import numpy as np
import pytest

from exercises.mixed_strategies.test_public import game_without_ties, in_order
from exercises.normal_form.test_public import price_war
from exercises.shared.games import random_game, random_mix
from reference.mixed_strategies import solution as mixed
from reference.normal_form import solution as normal
from reference.regret_matching import solution as regret


@pytest.mark.parametrize("seed", range(20))
def test_pure_equilibria_match_nashpy_and_survive_elimination(seed):
    A, B = random_game(np.random.default_rng(seed), largest=4)
    game = nashpy.Game(A, B)
    expected = {
        (i, j)
        for i, x in enumerate(np.eye(len(A)))
        for j, y in enumerate(np.eye(len(A[0])))
        if all(game.is_best_response(x, y))
    }
    assert normal.pure_nash(A, B) == expected
    rows, columns = normal.eliminate(A, B)
    assert all(i in rows and j in columns for i, j in expected)
    assert ("zero-sum" in normal.game_classes(A, np.negative(A))) == nashpy.Game(A).zero_sum


@pytest.mark.parametrize("seed", range(20))
def test_pareto_optima_match_a_sweep(seed):
    A, B = random_game(np.random.default_rng(seed), largest=5)
    front = []
    for a, b in sorted(set(zip(np.ravel(A), np.ravel(B), strict=True)), reverse=True):
        if not front or b > front[-1][1]:
            front.append((a, b))
    expected = {(i, j) for i, j in np.ndindex(np.shape(A)) if (A[i][j], B[i][j]) in front}
    assert normal.pareto_optimal(A, B) == expected
    assert normal.best_welfare(A, B) <= expected


@pytest.mark.parametrize("seed", range(20))
def test_elimination_matches_removing_one_action_at_a_time(seed):
    rng = np.random.default_rng(seed)
    A, B = price_war(rng, 8) if seed % 2 else random_game(rng, largest=4)
    payoffs, left = [np.array(A), np.transpose(B)], [list(range(len(A))), list(range(len(A[0])))]
    while options := [
        (player, action)
        for player, M in enumerate(payoffs)
        for action in left[player]
        if (M[left[player]] > M[action])[:, left[1 - player]].all(axis=1).any()
    ]:
        player, action = options[rng.integers(len(options))]
        left[player].remove(action)
    assert list(normal.eliminate(A, B)) == left


@pytest.mark.parametrize("seed", range(12))
def test_mixed_equilibria_match_nashpy(seed):
    rng = np.random.default_rng(seed)
    A, B = game_without_ties(rng, 2 + seed % 3, 2 + seed % 2, spread=30)
    game = nashpy.Game(A, B)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        expected = in_order(game.vertex_enumeration())
    found = in_order(mixed.support_enumeration(A, B))
    np.testing.assert_allclose([x + y for x, y in found], [x + y for x, y in expected], atol=1e-8)
    x, y = random_mix(rng, len(A)), random_mix(rng, len(A[0]))
    assert mixed.expected_payoffs(A, B, x, y) == pytest.approx(game[x, y])


@pytest.mark.parametrize("seed", range(4))
def test_self_play_approaches_nashpys_value(seed):
    A = np.random.default_rng(seed).uniform(-1, 1, size=(3 + seed, 5))
    game = nashpy.Game(A)
    best = game.linear_program()
    assert regret.exploitability(A, *best) == pytest.approx(0, abs=1e-7)
    x, y = regret.self_play(A.tolist(), 1000)
    assert np.dot(x, A).min() == pytest.approx(game[best][0], abs=0.04)
    assert np.dot(A, y).max() == pytest.approx(game[best][0], abs=0.04)
