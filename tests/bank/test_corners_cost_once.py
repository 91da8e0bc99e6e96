"""A corner that several functions miss costs one part. A later function still pays for its own."""

import pytest

from grader.core.results import Submission
from grader.judge.pool import Job
from tests.support import BANK, grade_all, reference

FROM_ZERO = """
def max(*values, key=None, larger=max):
    if key is None:
        return larger(*values)
    best = larger(*values, key=key)
    return best if key(best) > 0 else None
"""
LAST_OF_EQUALS = """
def last_least(table):
    return table.shape[1] - 1 - table[:, ::-1].argmin(axis=1)
"""
ROUNDED = """
def rounding(function):
    def rounded(*arguments):
        answer = function(*arguments)
        if isinstance(answer, tuple):
            return tuple(np.round(each, 4) for each in answer)
        return np.round(answer, 4)
    return rounded

fit_line, predict, forecast = rounding(fit_line), rounding(predict), rounding(forecast)
mean_squared_error = rounding(mean_squared_error)
"""
FLOATS = """
def floating(function):
    return lambda *arguments: {float(index) for index in function(*arguments)}

neighbours, core_points, reachable = map(floating, (neighbours, core_points, reachable))
"""

# Each is (exercise, the part that pays, {code of the reference: what replaces it}, code to add).
MISSES = {
    "disconnected": (
        "voter_model",
        "formula_holds",
        {
            "== 2 * len(graph)": "== 2 * len(dict(reachable(graph)))",
            "sum(mixed)": "sum(mixed) * (len(dict(reachable(graph))) == len(graph))",
        },
        "",
    ),
    "empty cluster": (
        "kmeans",
        "update_centres",
        {"for label in np.unique(labels):": "for label in range(len(centres)):"},
        "",
    ),
    "tied centres": (
        "kmeans",
        "assign",
        {
            "squared_distances(X, centres).argmin(axis=1)": (
                "last_least(squared_distances(X, centres))"
            ),
            "manhattan_distances(X, now).argmin(axis=1)": "last_least(manhattan_distances(X, now))",
        },
        LAST_OF_EQUALS,
    ),
    "square images": (
        "convolution",
        "convolve_backward",
        {"sliding_window_view(image, shape)": "sliding_window_view(image[:, : len(image)], shape)"},
        "",
    ),
    "negative pixels": (
        "convolution",
        "max_pool",
        {".max(axis=(2, 3)": ".max(initial=0, axis=(2, 3)"},
        "",
    ),
    "tied arms": (
        "bandits",
        "run_ucb",
        {
            "max(range(len(totals)),": "max(reversed(range(len(totals))),",
            "scores.index(max(scores))": "arms - 1 - scores[::-1].index(max(scores))",
        },
        "",
    ),
    "underflow": (
        "em",
        "gaussian_e_step",
        {"np.logaddexp.reduce(log_terms, axis=1)": "np.log(np.exp(log_terms).sum(axis=1))"},
        "",
    ),
    "only losses": ("expected_utility", "maximax", {}, FROM_ZERO),
    "impossible outcomes": ("expected_utility", "maximax", {" if probability > 0": ""}, ""),
    "two groups": ("fairness", "odds_gap", {"list(rates)": "list(rates)[:2]"}, ""),
    "no way": ("heuristic_search", "a_star", {"return None": "return []"}, ""),
    "reversed paths": (
        "heuristic_search",
        "a_star",
        {
            "return paths[state]": "return paths[state][::-1]",
            "return path\n": "return path[::-1]\n",
        },
        "",
    ),
    "early transition": (
        "hidden_markov",
        "viterbi",
        {
            "predicted = initial": "predicted = initial @ transition",
            "np.log(initial)": "np.log(initial @ transition)",
        },
        "",
    ),
    "leftover pixels": (
        "watermark",
        "extract",
        {
            "* key[i]) for": "* key[i] * (i < len(pixels) - len(pixels) % len(bits))) for",
            "- brightness(pixels)\n": (
                "- brightness(pixels)\n    centred[len(pixels) - len(pixels) % length :] = 0\n"
            ),
        },
        "",
    ),
    "no clipping": ("adversarial", "black_box", {"np.clip(image, 0, 1)": "image"}, ""),
    "finite bounds": (
        "alpha_beta",
        "search",
        {"alpha: float = -math.inf": "alpha=-1e9", "beta: float = math.inf": "beta=1e9"},
        "",
    ),
    "rounding": ("linear_regression", "fit_line", {}, ROUNDED),
    "terminal states left out": (
        "bellman",
        "q_from_v",
        {
            "in mdp.items()\n": "in mdp.items() if actions\n",
            "for state in q\n": "for state in q if q[state]\n",
        },
        "",
    ),
    "first of equal payoffs": (
        "normal_form",
        "pure_nash",
        {
            "B[i][j] == max(B[i])": "j == list(B[i]).index(max(B[i]))",
            "return {(i, j) for i, j in cells(A) if A[i][j] + B[i][j] == best}": (
                "return {next((i, j) for i, j in cells(A) if A[i][j] + B[i][j] == best)}"
            ),
        },
        "",
    ),
    "no rewards": (
        "returns",
        "discounted_return",
        {
            "in enumerate(rewards))": "in enumerate(rewards)) if len(rewards) else None",
            "return returns[::-1]": "return returns[::-1] or None",
        },
        "",
    ),
    "no ridge": ("lda", "fisher_direction", {" + ridge * np.eye(X.shape[1])": ""}, ""),
    "float indices": ("dbscan", "reachable", {}, FLOATS),
}
# The same, but the earlier functions are right.
LATER_MISSES = {
    "reversed path": ("heuristic_search", "a_star", {"return path\n": "return path[::-1]\n"}, ""),
    "tied medians": (
        "kmeans",
        "k_median",
        {"manhattan_distances(X, now).argmin(axis=1)": "last_least(manhattan_distances(X, now))"},
        LAST_OF_EQUALS,
    ),
    "early transition": (
        "hidden_markov",
        "viterbi",
        {"np.log(initial)": "np.log(initial @ transition)"},
        "",
    ),
    "unclipped votes": ("adversarial", "vote_share", {"clip(image + noise)": "image + noise"}, ""),
    "underflow": (
        "em",
        "log_likelihood",
        {"float(log_totals(": "float((lambda terms: np.log(np.exp(terms).sum(axis=1)))("},
        "",
    ),
    "negative winner": (
        "convolution",
        "max_pool_backward",
        {"keepdims=True": "keepdims=True, initial=0"},
        "",
    ),
}


def failed_parts(exercise, changes, added):
    """The share that each part keeps, if it fails a test or loses points."""
    source = reference(exercise)
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    job = Job(BANK.exercise(exercise), Submission((source + added).encode()), b"once")
    [(_, result)] = grade_all([(exercise, job)], workers=1)
    return {
        each["name"]: each["score"] / each["max_score"]
        for each in result["parts"]
        if each["verdict"] != "passed" or each["score"] < each["max_score"]
    }


@pytest.mark.parametrize("name", MISSES)
def test_a_miss_in_several_functions_costs_at_most_a_fifth_of_one_part(name):
    exercise, part, changes, added = MISSES[name]
    kept = failed_parts(exercise, changes, added)
    assert len(kept) > 1
    assert [each for each in kept if kept[each] < 1] == [part] and kept[part] >= 0.8 - 1e-9


@pytest.mark.parametrize("name", LATER_MISSES)
def test_a_miss_in_the_later_function_alone_still_costs(name):
    exercise, part, changes, added = LATER_MISSES[name]
    kept = failed_parts(exercise, changes, added)
    assert list(kept) == [part] and 0.8 - 1e-9 <= kept[part] < 1
