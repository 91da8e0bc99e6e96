from exercises.predicate_logic.test_public import (
    CIRCLES,
    CLASHES,
    EQUALS,
    MATCHES,
    PLUS,
    REPEATS,
    UNEVEN,
    both_ways,
    chain,
    family_question,
    numeral,
    occurrences,
    standard_form,
    term_and_bindings,
    term_pair,
    test_lone_variable,  # noqa: F401
    texts,
    wrapped,
)
from grader.testing import part

LIKES = [(("likes", "ann", "bo"), []), (("likes", "cy", "cy"), [])]
DEEP = 24  # beyond any limit that someone would guess, and far within Python's own


def deep_substitution(rng):
    return ("p", wrapped(rng, "?x", DEEP), *["?y", "?z"] * 6), {"?x": ("f", "?w"), "?y": "b"}


def long_chain(rng, length):
    return ("p", "?a", ("f", "?c")), chain(rng, length, "?w")


def buried(rng, pairs, depth):
    """Each pair inside the same surroundings."""
    frame = wrapped(rng, "?w", depth)

    def fill(term, inside):
        if isinstance(term, tuple):
            return tuple(fill(item, inside) for item in term)
        return inside if term == "?w" else term

    return [(fill(frame, left), fill(frame, right)) for left, right in pairs]


def check_unifiers(solution, draw, pairs, more=()):
    [near] = draw(buried, 1, pairs=both_ways(pairs), depth=1)
    [deep] = draw(buried, 1, pairs=pairs[:2], depth=DEEP)
    solution.unify.agrees_on([*both_ways(pairs), *near, *deep, *more], view=standard_form)


def triples(rng):
    """125 answers, from a rule with three goals."""
    digits = [(("digit", f"d{number}"), []) for number in rng.permutation(9)[:5]]
    rule = ("code", "?x", "?y", "?z"), [("digit", name) for name in ("?x", "?y", "?z")]
    return [rule, *digits], ("code", "?a", "?b", "?c")


def countdown(rng):
    """One proof, over 100 rules deep, that counts down a number of two digits."""
    rules = [
        (("down", "zero", "zero", f"end{rng.integers(99)}"), []),
        (("down", "?m", ("s", "?n"), "?r"), [("down", "?m", "?n", "?r")]),
        (("down", ("s", "?m"), "zero", "?r"), [("down", "?m", numeral(9), "?r")]),
    ]
    return rules, ("down", numeral(10), numeral(3), "?a")


def ground_questions(rng):
    """Goals with no variables: a fact, one that follows from it, and one that does not follow."""
    rules, _ = family_question(rng, size=5)
    (_, parent, child), _ = rules[-1]
    goals = [("parent", parent, child), ("ancestor", parent, child), ("parent", child, parent)]
    return [(rules, goal) for goal in goals]


@part("substitute")
def test_substitutions(solution, draw):
    """Bound variables are replaced at any depth, and nothing else changes."""
    cases = [(each, {"?y": ("f", "b")}) for each in ["?y", "?ys", "y", ("p", "?y", "?x", "?y")]]
    cases += draw(term_and_bindings, 10, chained=False, depth=3)
    solution.substitute.agrees_on(cases + draw(deep_substitution, 1))


@part("substitute")
def test_chains(solution, draw):
    """Variables inside a value are replaced too, however long the chain of bindings."""
    cases = draw(term_and_bindings, 8, chained=True, depth=2)
    solution.substitute.agrees_on(cases + draw(long_chain, 2, length=60))


@part("occurs")
def test_occurrences(solution, draw):
    """A variable occurs in a term if it is inside it at any depth."""
    solution.occurs.agrees_on(occurrences(draw, [(1, 0), (2, 0), (4, 0), (DEEP, 0)]))


@part("occurs")
def test_hidden_occurrences(solution, draw):
    """A variable also occurs when the bindings lead to it, however long the chain."""
    solution.occurs.agrees_on(occurrences(draw, [(1, 1), (1, 2), (0, 3), (4, 3), (1, 60)]))


@part("occurs", corner=True)
def test_longer_names(solution):
    """?x does not occur in a variable whose name only starts with ?x."""
    terms = ["?xx", ("g", "?xa", "x"), ("f", "?y")]
    solution.occurs.agrees_on([("?x", each, {"?y": "?xs"}) for each in terms])


@part("unify")
def test_matches(solution, draw):
    """A variable matches any term, and different names do not match."""
    wide = [(("p", *"a" * 12, "?x"), ("p", *"a" * 12, "b"))]
    check_unifiers(solution, draw, [CLASHES[0], *MATCHES, *CLASHES[1:]], wide)


@part("unify")
def test_earlier_bindings(solution, reference, draw):
    """A binding holds in the other arguments too."""
    cases = draw(term_pair, 6, reference=reference, unifiable=True, width=3)
    cases += draw(term_pair, 4, reference=reference, unifiable=False, width=3)
    check_unifiers(solution, draw, REPEATS + MATCHES[:2] + CLASHES, cases)


@part("unify")
def test_occurs_check(solution, draw):
    """A variable unifies with a term unless the term contains it."""
    deep = [("?x", *draw(wrapped, 1, inside=name, depth=DEEP)) for name in ("?x", "?y")]
    check_unifiers(solution, draw, [*CIRCLES, MATCHES[1]], deep)


@part("unify", corner=True)
def test_equal_terms(solution, draw):
    """Equal terms, such as a variable and itself, unify without a binding."""
    check_unifiers(solution, draw, EQUALS)


@part("unify", corner=True)
def test_different_lengths(solution, draw):
    """Terms with different numbers of arguments do not unify."""
    check_unifiers(solution, draw, UNEVEN)


@part("ask")
def test_every_answer(solution, draw):
    """Every way to prove a rule's body gives an answer, however many there are."""
    cases = draw(family_question, 2, size=7, relation="grandparent") + draw(triples, 1)
    cases += draw(family_question, 1, size=7, relation="grandparent", known=True)
    solution.ask.agrees_on([*cases, (LIKES, ("likes", "?a", "?a"))], view=texts)


@part("ask")
def test_recursive_rules(solution, draw):
    """A rule can be used again in its own proof, with new variables each time."""
    sums = [("plus", "?a", "?b", numeral(4)), ("plus", numeral(3), numeral(2), "?a")]
    cases = draw(family_question, 1, size=8) + draw(family_question, 2, size=8, known=True)
    solution.ask.agrees_on(cases + [(PLUS, goal) for goal in sums], view=texts)


@part("ask")
def test_long_proofs(solution, draw):
    """A proof is followed to its end, however deep it is."""
    splits = PLUS, ("plus", "?a", "?b", numeral(14))
    solution.ask.agrees_on([splits, *draw(countdown, 1)], view=texts)


@part("ask", corner=True)
def test_no_answers(solution):
    """A goal that cannot be proved gives an empty list."""
    goals = [("likes", "bo", "?a"), ("hates", "?a", "?b")]
    solution.ask.agrees_on([(LIKES, goal) for goal in goals], view=texts)


@part("ask", corner=True)
def test_goals_without_variables(solution, draw):
    """A goal with no variables is its own answer, if it follows."""
    solution.ask.agrees_on(*draw(ground_questions, 1), view=texts)


@part("ask", corner=True)
def test_shared_names(solution):
    """A variable of the goal is not the rule's variable of the same name."""
    goals = [("plus", "?n", "?m", numeral(3)), ("plus", numeral(2), numeral(1), "?k")]
    solution.ask.agrees_on([(PLUS, goal) for goal in goals], view=texts)
