from grader.testing import mistake
from reference.expected_utility import solution
from reference.expected_utility.solution import Lottery, Percept, Rule, Tree


@mistake("reflex_action")
def obeyed_the_last_matching_rule(rules: list[Rule], percept: Percept) -> str:
    """When several rules match, you obey the last. Earlier rules have priority."""
    return solution.reflex_action(rules[::-1], percept)


@mistake("reflex_action")
def fired_on_any_one_condition(rules: list[Rule], percept: Percept) -> str:
    """Your rules fire as soon as one condition holds. What about the rule's other conditions?"""
    fired = (action for conditions, action in rules if conditions.items() & percept.items())
    return next(fired, "wait")


@mistake("expected_utility")
def ignored_the_probabilities(lottery: Lottery) -> float:
    """You take the plain average of the utilities, as if all outcomes were equally likely."""
    return sum(utility for _, utility in lottery) / len(lottery)


@mistake("possible_utilities")
def counted_impossible_outcomes(lottery: Lottery) -> list[float]:
    """An outcome with probability 0 sways your choice, although it can never happen."""
    return [utility for _, utility in lottery]


@mistake("maximin")
def chose_the_worst_worst_case(actions: dict[str, Lottery]) -> str:
    """You pick the action with the worst outcome of all. A pessimist still wants to do well."""
    return min(actions, key=lambda name: min(solution.possible_utilities(actions[name])))


@mistake("best_expectation")
def went_by_the_likeliest_outcome(actions: dict[str, Lottery]) -> str:
    """You judge an action by its likeliest outcome alone. The other outcomes count too."""
    return max(actions, key=lambda name: max(actions[name])[1])


@mistake("best_expectation")
def went_by_the_best_outcome(actions: dict[str, Lottery]) -> str:
    """You judge an action by the best that could happen. That is maximax: it ignores the odds."""
    return solution.maximax(actions)


@mistake("tree_value")
def averaged_over_own_choices(tree: Tree) -> float:
    """You average at decision nodes, as if the agent chose at random. It is free to choose."""
    if isinstance(tree, dict):
        return sum(map(averaged_over_own_choices, tree.values())) / len(tree)
    if isinstance(tree, list):
        return sum(chance * averaged_over_own_choices(child) for chance, child in tree)
    return tree
