from exercises.expected_utility.test_public import (
    PLAIN_CHOICES,
    WORTHLESS_TREES,
    choice,
    lottery,
    rules_and_percept,
    tree,
)
from grader.testing import part


@part("reflex_action")
def test_fresh_rules(solution, draw):
    """Fresh rules and percepts."""
    solution.reflex_action.agrees_on(draw(rules_and_percept, 50))


@part("expected_utility")
def test_fresh_lotteries(solution, draw):
    """Fresh lotteries."""
    solution.expected_utility.agrees_on(draw(lottery, 10), abs=1e-5)


@part("maximax_and_maximin")
def test_fresh_optimist(solution, reference, draw):
    """The optimist's fresh choices. Then one action, and a best of 0."""
    solution.maximax.agrees_on(draw(choice, 40, reference=reference))
    solution.maximax.agrees_on(PLAIN_CHOICES)


@part("maximax_and_maximin")
def test_fresh_pessimist(solution, reference, draw):
    """The pessimist's fresh choices. Then one action, and a best of 0."""
    solution.maximin.agrees_on(draw(choice, 40, reference=reference))
    solution.maximin.agrees_on(PLAIN_CHOICES)


@part("best_expectation")
def test_fresh_choices(solution, reference, draw):
    """Fresh choices, some with nothing but costs. Then one action, and a best of 0."""
    solution.best_expectation.agrees_on(draw(choice, 50, reference=reference))
    solution.best_expectation.agrees_on(PLAIN_CHOICES)


@part("tree_value")
def test_fresh_trees(solution, draw):
    """Fresh trees, up to eight levels deep. Then trees worth 0."""
    cases = draw(tree, 8, depth=3) + draw(tree, 2, depth=8, leafy=0.05)
    solution.tree_value.agrees_on(cases, abs=1e-4)
    solution.tree_value.agrees_on(WORTHLESS_TREES)
