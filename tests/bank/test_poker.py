import io

import numpy as np
import pyspiel
import pytest
from absl import logging
from open_spiel.python import policy
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability

from exercises.kuhn_cfr.test_public import equilibrium
from exercises.shared import poker
from reference.kuhn_cfr import schedules, solution

# OpenSpiel's logger would close pytest's captured stream when another library resets logging.
logging.get_absl_handler().python_handler.stream = io.StringIO()
GAME = pyspiel.load_game("kuhn_poker")


def renumbered(tabular):
    """OpenSpiel numbers its cards from 0."""
    return {
        f"{int(key[0]) + 1}{key[1:]}": tabular.policy_for_key(key).tolist()
        for key in tabular.state_lookup
    }


@pytest.mark.parametrize("seed", range(5))
def test_value_and_exploitability_match_open_spiel(seed):
    tabular = policy.TabularPolicy(GAME)
    tabular.action_probability_array[:] = np.random.default_rng(seed).dirichlet([1, 1], size=12)
    value, _ = expected_game_score.policy_value(GAME.new_initial_state(), [tabular] * 2)
    assert solution.expected_value(renumbered(tabular)) == pytest.approx(value)
    expected = exploitability.exploitability(GAME, tabular)
    assert poker.exploitability(renumbered(tabular)) == pytest.approx(expected)


def test_training_matches_open_spiel():
    solver = cfr._CFRSolver(
        GAME, alternating_updates=False, linear_averaging=False, regret_matching_plus=False
    )
    for _ in range(20):
        solver.evaluate_and_update_policy()
    ours = solution.train(20)
    for key, mix in renumbered(solver.average_policy()).items():
        assert ours[key] == pytest.approx(mix)


@pytest.mark.parametrize(("deck", "bet"), [(2, 3), (4, 0.5)])
def test_best_replies_in_other_games_match_trying_every_choice(deck, bet):
    rng = np.random.default_rng(deck)
    strategy = {key: rng.dirichlet([1, 1]) for key in poker.information_sets(deck)}
    expected = []
    for sign, histories in [(1, ("", "pb")), (-1, ("p", "b"))]:
        reply = dict(strategy)
        for card in range(1, deck + 1):  # what is best with one card does not depend on the others
            early, late = (f"{card}{history}" for history in histories)
            options = [reply | {early: a, late: b} for a in np.eye(2) for b in np.eye(2)]
            reply = max(options, key=lambda s, k=sign: k * solution.expected_value(s, deck, bet))
        expected.append(sign * solution.expected_value(reply, deck, bet))
    assert poker.best_replies(strategy, deck, bet) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("iterations", "simultaneous", "alternating"),
    [
        (10, 0.09620850020140503, 0.06869879381715754),
        (100, 0.02567473584694785, 0.008225977315915206),
        (1000, 0.007269106408563791, 0.0009376166469929614),
    ],
)
def test_the_handouts_table(iterations, simultaneous, alternating):
    assert poker.exploitability(solution.train(iterations)) == pytest.approx(simultaneous)
    average = schedules.cfr(iterations, 3, 1, schedules.ALTERNATING)
    assert poker.exploitability(average) == pytest.approx(alternating)


@pytest.mark.parametrize("a", [0, 0.2, 1 / 3])
def test_the_handouts_equilibria_cannot_be_exploited(a):
    assert poker.best_replies(equilibrium(a), 3, 1) == pytest.approx((-1 / 18, 1 / 18))
