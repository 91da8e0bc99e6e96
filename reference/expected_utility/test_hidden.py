from exercises.expected_utility.test_public import (
    choices,
    impossible_outcome,
    lottery,
    situations,
    sure_things,
    test_small_difference,  # noqa: F401
    trees,
)
from grader.testing import part
from reference.expected_utility import solution as model

NO_GAIN = [({"a": [(1.0, -3)], "b": [(1.0, 0)], "c": [(1.0, -1)]},)]
# Each criterion has its own winner, and "usual" has the best likeliest outcome and plain average.
FOUR_TEMPERS = [
    (
        {
            "usual": [(0.5, 30), (0.1, 28), (0.4, -25)],
            "bold": [(0.5, -5), (0.1, 40), (0.4, -9)],
            "sound": [(0.6, 12), (0.1, -2), (0.3, 14)],
            "safe": [(0.2, 4), (0.3, 2), (0.5, 3)],
            "thin": [(0.5, 1.5), (0.5, 1.8)],
        },
    ),
]


def repeats(rng):
    """Two outcomes share a probability, and two share a utility."""
    gain, loss = rng.uniform(1, 2, size=2).tolist()
    return ([(0.2, 3 * gain), (0.2, -loss), (0.6, 3 * gain)],)


def small_stakes(rng):
    return ([(0.125, 0.001), (0.875, int(rng.choice([2, 4, 6])) / 1000)],)


def losses(draw):
    return draw(sure_things, 1, low=-40, high=-1) + NO_GAIN


@part("reflex_action")
def test_every_condition(solution, draw):
    """A rule matches only when every one of its conditions holds."""
    patterns = [["+-", "-+", "++"], ["++-", "+-+", "-++", "+++"], ["-", "+", "--"], ["++", "-"]]
    solution.reflex_action.agrees_on(situations(draw, patterns * 2))


@part("reflex_action")
def test_first_rule(solution, draw):
    """When several rules match, the first one is used."""
    patterns = [["+", "++"], ["+++", "+"], ["-", "+", "+"], ["--", "-", "++", "+++"]]
    solution.reflex_action.agrees_on(situations(draw, patterns * 2))


@part("reflex_action", convention=True)
def test_no_match(solution, draw):
    """When no rule matches, or there is none, the agent waits."""
    solution.reflex_action.agrees_on(situations(draw, [["-", "---"], []]))


@part("reflex_action", corner=True)
def test_no_conditions(solution, draw):
    """A rule with no conditions always matches."""
    solution.reflex_action.agrees_on(situations(draw, [["--", ""], ["", "++"]]))


@part("expected_utility")
def test_weighted_outcomes(solution, draw):
    """Each utility counts in proportion to its probability, with no rounding."""
    cases = draw(lottery, 4, outcomes=4) + draw(repeats, 1) + draw(small_stakes, 1)
    solution.expected_utility.agrees_on(cases)


@part("maximax")
def test_optimist(solution, draw):
    """The optimist compares the best outcomes, even unlikely ones."""
    solution.maximax.agrees_on(choices(draw, model, "maximax", 4, 4, 3) + FOUR_TEMPERS)


@part("maximax", corner="losses")
def test_optimist_with_losses(solution, draw):
    """When no outcome is a gain, the optimist still chooses."""
    solution.maximax.agrees_on(losses(draw))


@part("maximax", convention="impossible outcomes")
def test_impossible_prize(solution, draw):
    """The optimist ignores a gain that has probability 0."""
    solution.maximax.agrees_on(draw(impossible_outcome, 1, utility=200))


@part("maximin")
def test_pessimist(solution, draw):
    """The pessimist chooses the action whose worst outcome is highest."""
    solution.maximin.agrees_on(choices(draw, model, "maximin", 4, 4, 3) + FOUR_TEMPERS)


@part("maximin", corner="losses")
def test_pessimist_with_losses(solution, draw):
    """When no action is sure to gain, the pessimist still chooses."""
    solution.maximin.agrees_on(losses(draw))


@part("maximin", convention="impossible outcomes")
def test_impossible_disaster(solution, draw):
    """The pessimist ignores a loss that has probability 0."""
    solution.maximin.agrees_on(draw(impossible_outcome, 1, utility=-200))


@part("best_expectation")
def test_rational_agent(solution, draw):
    """The rational agent weights every outcome by its probability."""
    cases = choices(draw, model, "best_expectation", 4, 4, 3)
    solution.best_expectation.agrees_on(cases + FOUR_TEMPERS)


@part("best_expectation", corner=True)
def test_one_action(solution):
    """When there is only one action, it is chosen."""
    solution.best_expectation.agrees_on([({"only": [(0.4, 7), (0.6, 2)]},)])


@part("best_expectation", corner=True)
def test_tie(solution):
    """When two actions have the highest expected utility, either one is right."""
    actions = {"a": [(1.0, 1)], "b": [(1.0, 6)], "c": [(0.5, 5), (0.5, 7)]}
    assert solution.best_expectation(actions) in ("b", "c"), "one of the best actions"


@part("best_expectation", corner="losses")
def test_rational_agent_with_losses(solution, draw):
    """When no expected utility is above 0, the highest is still chosen."""
    solution.best_expectation.agrees_on(losses(draw))


@part("tree_value")
def test_two_levels(solution, draw):
    """A decision node has its best child's value, and a chance node has the expected value."""
    solution.tree_value.agrees_on(trees(draw, ["dc", "cd"] * 4), abs=1e-4)


@part("tree_value")
def test_nodes_in_any_order(solution, draw):
    """Either kind of node may follow either kind, to any depth."""
    solution.tree_value.agrees_on(trees(draw, ["ddcc", "ccdd", "cdcdccdcd"]), abs=1e-4)


@part("tree_value", corner="losses")
def test_only_losses(solution):
    """A decision between losses has the value of the smallest loss."""
    solution.tree_value.agrees_on([({"a": -7, "b": [(0.5, -4), (0.5, -6)], "c": -8.5},)])


@part("tree_value", corner=True)
def test_bare_leaves(solution):
    """A leaf's value is its number, even if it is an int, is 0, or is the root."""
    solution.tree_value.agrees_on([(0,), (7.5,), (-4,), ({"stop": 0, "go": -3},)])
