"""Marks in the learning exercises: shortcuts, rounding and cut-offs lose, and in one part only."""

import pytest

from grader.core.results import Submission
from grader.judge.pool import Job
from tests.support import BANK, grade_all, reference

SLOPE = "float(dx @ dy / (dx @ dx))"
DIFFERENCES = """[
        (logistic_loss(weights + h, bias, X, y) - logistic_loss(weights - h, bias, X, y)) / 2e-6
        for h in 1e-6 * np.eye(len(weights))
    ]"""

# Each is (exercise, part, code of the reference, what replaces it).
SHORTCUTS = {
    "polyfit": ("linear_regression", "fit_line", SLOPE, "np.polyfit(x, y, 1)[0]"),
    "masked polyfit": ("linear_regression", "fit_line", SLOPE, "np.ma.polyfit(x, y, 1)[0]"),
    "Polynomial.fit": (
        "linear_regression",
        "fit_line",
        SLOPE,
        "np.polynomial.Polynomial.fit(x, y, 1).convert().coef[1]",
    ),
    "statistics": (
        "linear_regression",
        "fit_line",
        "    dx, dy = x - x.mean(), y - y.mean()\n    slope = " + SLOPE,
        "    from statistics import linear_regression\n    slope = linear_regression(x, y).slope",
    ),
    "polyval": ("linear_regression", "predict", "slope * x + intercept", "np.polyval(line, x)"),
    "finite differences": (
        "linear_classifier",
        "gradient",
        "residuals @ X / len(y)",
        f"np.array({DIFFERENCES})",
    ),
}
SLIPS = {
    "rounded errors": ("adaboost", "best_stump", "X)), 9)", "X)), 4)"),
    "rounded scores": ("adaboost", "predict", "score > 0", "np.round(score, 3) > 0"),
    "twenty stumps": ("adaboost", "predict", "in model)", "in model[:20])"),
    "fifty rounds": ("adaboost", "fit", "range(rounds)", "range(min(rounds, 50))"),
    "clipped error": ("adaboost", "classifier_weight", "1e-10", "1e-6"),
}
CORNERS = {
    "bad voters": (
        "hoeffding",
        "majority_error",
        "return sum(binomial",
        "return 1.0 if error >= 0.5 else sum(binomial",
    ),
    "rounded bound": (
        "hoeffding",
        "deviation_bound",
        "2 * hypotheses * tail(n, epsilon)",
        "round(2 * hypotheses * tail(n, epsilon), 4)",
    ),
    "negative labels": (
        "nearest_neighbours",
        "Classifier.predict",
        "key=votes.count",
        "key=np.bincount(votes).__getitem__",
    ),
    "rounded probabilities": (
        "naive_bayes",
        "word_probabilities",
        "(counts[word] + alpha) / total",
        "round((counts[word] + alpha) / total, 4)",
    ),
    "tied medians": (
        "kmeans",
        "k_median",
        "manhattan_distances(X, now).argmin(axis=1)",
        "len(now) - 1 - manhattan_distances(X, now[::-1]).argmin(axis=1)",
    ),
    "every axis": (
        "pca",
        "principal_axes",
        "variances[:k], axes[:k]",
        "variances[:k], axes[:-1][:k]",
    ),
    "node 0 alone": ("hierarchical", "sparsest_cut", "size in range(n)", "size in range(2, n)"),
}


@pytest.fixture(scope="module")
def losses():
    """For each change, the score of every part that is short of full marks."""
    jobs = []
    for name, (exercise, _, old, new) in (SHORTCUTS | SLIPS | CORNERS).items():
        assert reference(exercise).count(old) == 1
        source = reference(exercise).replace(old, new)
        jobs.append((name, Job(BANK.exercise(exercise), Submission(source.encode()), b"learning")))
    return {
        name: {p["name"]: p["score"] for p in result["parts"] if p["score"] != p["max_score"]}
        for name, result in grade_all(jobs, workers=1)
    }


@pytest.mark.parametrize("name", SHORTCUTS)
def test_a_shortcut_earns_nothing_for_its_part(losses, name):
    assert losses[name] == {SHORTCUTS[name][1]: 0}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_costs_some_of_one_part(losses, name):
    [(part, score)] = losses[name].items()
    assert part == SLIPS[name][1] and score > 0


@pytest.mark.parametrize("name", CORNERS)
def test_a_missed_corner_costs_at_most_a_fifth_of_its_part(losses, name):
    exercise, part, _, _ = CORNERS[name]
    [points] = [each.points for each in BANK.exercise(exercise).parts if each.name == part]
    assert list(losses[name]) == [part] and losses[name][part] >= 0.8 * points


def test_votes_carried_over_to_the_next_point_earn_nothing_even_with_lucky_draws():
    """On this seed, the cases that the suite leaves to chance all hide the slip."""
    exercise = BANK.exercise("nearest_neighbours")
    source = reference(exercise.id).replace(
        "        return [max(votes, key=votes.count) for votes in ballots]",
        "        from itertools import accumulate\n"
        "        return [max(votes, key=votes.count) for votes in accumulate(ballots)]",
    )
    job = Job(exercise, Submission(source.encode()), b"vote 20")
    [(_, result)] = grade_all([(0, job)], workers=1)
    assert result["score"] == 7.5
