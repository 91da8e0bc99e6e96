from grader.testing import part

CRITERIA = ["maximax", "maximin", "best_expectation"]
ODDS = {2: [0.3, 0.7], 3: [0.1, 0.3, 0.6], 4: [0.07, 0.18, 0.32, 0.43]}
COIN = {"play": [(0.5, -2), (0.5, 3)], "decline": [(1.0, 0)]}
LONG_SHOT = {"bet": [(0.9, 1), (0.1, 20)], "keep": [(1.0, 5)], "lend": [(0.1, -9), (0.9, 8)]}


def situation(rng, conditions):
    """Rules and a percept. Each rule is given as its conditions: "+" holds and "-" does not."""
    sensors = rng.permutation(["car", "red", "wet"]).tolist()
    percept = dict(zip(sensors, ["y", "n", "y"], strict=True))
    other = {"y": "n", "n": "y"}

    def readings(signs):
        pairs = zip(percept.items(), signs, strict=False)
        return {name: value if sign == "+" else other[value] for (name, value), sign in pairs}

    actions = rng.permutation(["stop", "go", "turn", "honk"]).tolist()
    rules = list(zip(map(readings, conditions), actions, strict=False))
    return rules, dict(sorted(percept.items()))


def situations(draw, patterns):
    cases = []
    for conditions in patterns:
        cases += draw(situation, 1, conditions=conditions)
    return cases


def lottery(rng, outcomes):
    """Unequal chances, with both a gain and a loss."""
    utilities = (1 + rng.permutation(9)[:outcomes]) * [1, -1, 1, 1][:outcomes]
    return (list(zip(rng.permutation(ODDS[outcomes]).tolist(), utilities.tolist(), strict=True)),)


def choice(rng, reference, criterion, place, count=3, outcomes=2):
    """The best action by this criterion stands at `place`, and wins by no other. Nothing ties.

    It scores above 0. The pessimist has at least two actions with no loss to compare.
    """
    while True:
        utilities = [value for value in (rng.permutation(40) - 12).tolist() if value]
        odds = [rng.permutation(ODDS[outcomes]).tolist() for _ in range(count)]
        actions = {index: [(p, utilities.pop()) for p in each] for index, each in enumerate(odds)}
        safe = [each for each in actions.values() if all(utility > 0 for _, utility in each)]
        if len(safe) < (2 if criterion == "maximin" else 1):
            continue
        winners = {name: getattr(reference, name)(actions) for name in CRITERIA}
        best = winners.pop(criterion)
        likeliest = max(actions, key=lambda index: max(actions[index])[1])
        if best in winners.values() or (best == likeliest and criterion == "best_expectation"):
            continue
        *_, second, first = sorted(map(reference.expected_utility, actions.values()))
        if first > second + 0.01:
            winner = actions.pop(best)
            others = list(actions.values())
            return (dict(zip("abcd", [*others[:place], winner, *others[place:]], strict=False)),)


def choices(draw, reference, criterion, each, count=3, outcomes=2):
    cases, options = [], {"criterion": criterion, "count": count, "outcomes": outcomes}
    for place in range(count):
        cases += draw(choice, each, reference=reference, place=place, **options)
    return cases


def sure_things(rng, low, high):
    """Three actions, all of whose outcomes lie in this range. The middle one is always better."""
    a, b, c, d, e, f = sorted((low + rng.permutation(high - low)[:6]).tolist())
    pairs = {"a": (a, b), "b": (e, f), "c": (c, d)}
    return ({name: [(0.5, one), (0.5, other)] for name, (one, other) in pairs.items()},)


def close_call(rng):
    base = int(rng.integers(1, 9))
    leads = {"a": 0.001, "b": 0.003, "c": 0.002}
    return ({name: [(1.0, round(base + lead, 3))] for name, lead in leads.items()},)


def impossible_outcome(rng, utility):
    """It would make the worse action look better, or the better one look worse."""
    worse, better = sorted((1 + rng.permutation(9)[:2]).tolist())
    actions = {"a": [(1.0, worse)], "b": [(1.0, better)]}
    actions["a" if utility > 0 else "b"].append((0.0, utility))
    return (actions,)


def trees(draw, patterns):
    cases = []
    for kinds in patterns:
        cases += draw(tree, 1, kinds=kinds)
    return cases


def tree(rng, kinds):
    """Each level is of decision nodes ("d") or chance nodes ("c"), and every node is worth a gain.

    A node has two subtrees and a leaf, which is a small loss. Every leaf is a float.
    """

    def node(kinds):
        if not kinds:
            return int(rng.integers(10, 60)) / 2
        children = [node(kinds[1:]), node(kinds[1:]), -1.0]
        order = rng.permutation(3).tolist()
        if kinds[0] == "d":
            return {name: children[index] for name, index in zip("abc", order, strict=True)}
        return [((0.6, 0.3, 0.1)[index], children[index]) for index in order]

    return (node(kinds),)


@part("reflex_action")
def test_every_condition(solution, draw):
    """A rule matches only when every one of its conditions holds."""
    patterns = [["-", "+"], ["+-", "++"], ["-+", "++"], ["+-", "+"], ["-+", "+"], ["++-", "+++"]]
    solution.reflex_action.agrees_on(situations(draw, patterns))


@part("reflex_action")
def test_first_rule(solution, draw):
    """When several rules match, the first one is used."""
    patterns = [["+", "++"], ["++", "+"], ["+", "+"], ["-", "+", "++"], ["-", "++", "+"]]
    solution.reflex_action.agrees_on(situations(draw, patterns))


@part("reflex_action", convention=True)
def test_no_match(solution, draw):
    """When no rule matches, or there is none, the agent waits."""
    solution.reflex_action.agrees_on(situations(draw, [["-"], ["--", "-"], []]))


@part("reflex_action", corner=True)
def test_no_conditions(solution, draw):
    """A rule with no conditions always matches."""
    solution.reflex_action.agrees_on(situations(draw, [[""], ["-", ""], ["", "+"]]))


@part("expected_utility")
def test_coin(solution):
    """Playing the coin game has expected utility 0.5, and declining has 0."""
    assert solution.expected_utility(COIN["play"]) == 0.5
    assert solution.expected_utility(COIN["decline"]) == 0


@part("expected_utility")
def test_weighted_outcomes(solution, draw):
    """Each utility counts in proportion to its probability, with no rounding."""
    cases = draw(lottery, 3, outcomes=2) + draw(lottery, 2, outcomes=3)
    solution.expected_utility.agrees_on([*cases, ([(0.125, 0.001), (0.875, 0.004)],)])


@part("maximax")
def test_optimist(solution, reference, draw):
    """The optimist compares the best outcomes, even unlikely ones, and so plays the coin game."""
    cases = [(COIN,), (LONG_SHOT,)]
    solution.maximax.agrees_on(cases + choices(draw, reference, "maximax", 2))


@part("maximax", corner="losses")
def test_optimist_with_losses(solution, draw):
    """When no outcome is a gain, the optimist still chooses."""
    nothing = {"pay": [(1.0, -1)], "decline": [(1.0, 0)], "lose": [(1.0, -2)]}
    solution.maximax.agrees_on([*draw(sure_things, 2, low=-9, high=0), (nothing,)])


@part("maximax", convention="impossible outcomes")
def test_impossible_prize(solution, draw):
    """The optimist ignores a gain that has probability 0."""
    solution.maximax.agrees_on(draw(impossible_outcome, 3, utility=99))


@part("maximin")
def test_pessimist(solution, reference, draw):
    """The pessimist chooses the action whose worst outcome is highest."""
    gains = {"a": [(0.5, 2), (0.5, 3)], "b": [(0.1, 4), (0.9, 5)]}
    cases = [(LONG_SHOT,), (gains,)]
    solution.maximin.agrees_on(cases + choices(draw, reference, "maximin", 2))


@part("maximin", corner="losses")
def test_pessimist_with_losses(solution, draw):
    """When no action is sure to gain, the pessimist still chooses."""
    solution.maximin.agrees_on([(COIN,), *draw(sure_things, 2, low=-9, high=0)])


@part("maximin", convention="impossible outcomes")
def test_impossible_disaster(solution, draw):
    """The pessimist ignores a loss that has probability 0."""
    solution.maximin.agrees_on(draw(impossible_outcome, 3, utility=-99))


@part("best_expectation")
def test_rational_agent(solution, reference, draw):
    """The rational agent weights every outcome by its probability, and so plays the coin game."""
    cases = [(COIN,), (LONG_SHOT,)]
    solution.best_expectation.agrees_on(cases + choices(draw, reference, "best_expectation", 2))


@part("best_expectation", corner=True)
def test_one_action(solution):
    """When there is only one action, it is chosen."""
    solution.best_expectation.agrees_on([({"keep": [(1.0, 5)]},)])


@part("best_expectation", corner=True)
def test_small_difference(solution, draw):
    """An expected utility that is higher by only 0.001 is still chosen."""
    solution.best_expectation.agrees_on(draw(close_call, 1))


@part("best_expectation", corner=True)
def test_tie(solution):
    """When two actions have the highest expected utility, either one is right."""
    actions = {"a": [(1.0, 1)], "b": [(1.0, 2)], "c": [(0.5, 1), (0.5, 3)]}
    assert solution.best_expectation(actions) in ("b", "c"), "one of the best actions"


@part("best_expectation", corner="losses")
def test_rational_agent_with_losses(solution, draw):
    """When no expected utility is above 0, the highest is still chosen."""
    nothing = {"pay": [(1.0, -1)], "decline": [(1.0, 0)], "lose": [(1.0, -2)]}
    solution.best_expectation.agrees_on([*draw(sure_things, 2, low=-9, high=0), (nothing,)])


@part("tree_value")
def test_one_node(solution, draw):
    """A decision node has its best child's value, and a chance node has the expected value."""
    solution.tree_value.agrees_on(draw(tree, 3, kinds="d") + draw(tree, 2, kinds="c"), abs=1e-4)


@part("tree_value")
def test_nodes_in_any_order(solution, draw):
    """Either kind of node may follow either kind."""
    solution.tree_value.agrees_on(trees(draw, ["dc", "cd", "dd", "cc", "dcd"]), abs=1e-4)


@part("tree_value", corner="losses")
def test_second_toss(solution):
    """A decision between losses has the value of the smallest loss."""
    after_losing = {"stop": -2, "again": [(0.5, -4), (0.5, 1)]}
    game = {"play": [(0.5, after_losing), (0.5, 3)], "decline": 0}
    solution.tree_value.agrees_on([(game,), (after_losing,), ({"a": -3, "b": -1},)])


@part("tree_value", corner=True)
def test_bare_leaves(solution):
    """A leaf's value is its number, even if it is an int, is 0, or is the root."""
    solution.tree_value.agrees_on([(0,), (-2.5,), ({"stop": 0, "go": -1},)])
