import re
from graphlib import CycleError, TopologicalSorter

from grader.testing import part

VARIABLES = ["?w", "?x", "?y", "?z"]
VARIABLE = re.compile(r"\?[^,()]+")
GREEKS = [(("mortal", "?x"), [("man", "?x")]), (("man", "socrates"), []), (("man", "plato"), [])]
PLUS = [
    (("plus", "zero", "?n", "?n"), []),
    (("plus", ("s", "?m"), "?n", ("s", "?k")), [("plus", "?m", "?n", "?k")]),
]
KINSHIP = [
    (("ancestor", "?x", "?y"), [("parent", "?x", "?y")]),
    (("ancestor", "?x", "?z"), [("parent", "?x", "?y"), ("ancestor", "?y", "?z")]),
    (("grandparent", "?x", "?z"), [("parent", "?x", "?y"), ("parent", "?y", "?z")]),
]


def term(rng, depth, variables=VARIABLES):
    if depth == 0 or rng.random() < 0.25:
        return str(rng.choice([*variables, "a", "b"]))
    name, arity = [("f", 1), ("g", 2)][rng.integers(2)]
    return (name, *(term(rng, depth - 1, variables) for _ in range(arity)))


def term_and_bindings(rng, depth=2):
    order = rng.permutation(VARIABLES).tolist()
    bindings = {order[i]: term(rng, 1, order[i + 1 :]) for i in rng.permutation(3)}
    return ("p", term(rng, depth), term(rng, depth)), bindings


def occurrence(rng, depth=2):
    inside, bindings = term_and_bindings(rng, depth)
    (free,) = set(VARIABLES) - set(bindings)
    return free, inside, bindings


def term_pair(rng, reference, unifiable, width=2):
    while True:
        left, right = (("p", *(term(rng, i % 3) for i in rng.permutation(width))) for _ in range(2))
        if (reference.unify(left, right) is not None) == unifiable:
            return left, right


def family_question(rng, size=6):
    people = [f"p{number}" for number in rng.permutation(size)]
    parents = {(people[rng.integers(max(0, i - 6), i)], people[i]) for i in range(1, size)}
    rules = KINSHIP + [(("parent", *pair), []) for pair in sorted(parents)]
    ends = [(people[0], "?x"), ("?y", people[-1]), ("?z", "?x")][rng.integers(3)]
    return rules, (str(rng.choice(["ancestor", "grandparent"])), *ends)


def ground_questions(rng):
    """Goals with no variables: a fact, one that follows from it, and one that does not follow."""
    rules, _ = family_question(rng, size=4)
    (_, parent, child), _ = rules[rng.integers(len(KINSHIP), len(rules))]
    goals = [("parent", parent, child), ("ancestor", parent, child), ("parent", child, parent)]
    return [(rules, goal) for goal in goals]


def numeral(number):
    return ("s", numeral(number - 1)) if number else "zero"


def text(answer):
    if isinstance(answer, str):
        return answer
    assert isinstance(answer, tuple | list), "a term is a string or a tuple"
    name, *arguments = answer
    return f"{name}({','.join(map(text, arguments))})"


def texts(answers):
    return sorted({text(answer) for answer in answers})


def standard_form(unifier):
    """One spelling for all the unifiers that differ only by chains and the names of variables."""
    if unifier is None:
        return None
    values = {name: text(value) for name, value in unifier.items() if value != name}

    def rewrite(value, table):
        return VARIABLE.sub(lambda found: table.get(found[0], found[0]), value)

    try:
        order = list(
            TopologicalSorter({k: VARIABLE.findall(v) for k, v in values.items()}).static_order()
        )
    except CycleError:
        return "a variable is bound to a term that contains it"
    assert not set(values).difference(VARIABLES), "bind only variables that are in the terms"
    for name in order:
        values[name] = rewrite(values.get(name, name), values)
    aliases = {values.get(name, name): name for name in VARIABLES}
    renamed = {name: rewrite(values.get(name, name), aliases) for name in VARIABLES}
    return {name: value for name, value in renamed.items() if value != name}


UNIFICATION_EDGES = [
    ("a", "a"),
    ("a", "b"),
    ("?x", "?x"),
    ("?x", ("f", "?x")),
    (("f", "?x"), "?x"),
    ("f", ("f",)),
    (("f", "?x"), ("h", "?x")),
    (("f", "?x"), ("f", "a", "b")),
    (("p", "a", "?x"), ("p", "a", "b")),
    (("p", "?x", "?y"), ("p", "?y", "?x")),
    (("p", "?x", "?y"), ("p", ("f", "?y"), ("f", "?x"))),
]


@part("substitute")
def test_substitutions(solution, draw):
    """The handout's chain of bindings, lone variables and random terms."""
    chain = {"?x": ("f", "?y"), "?y": "a"}
    cases = [(each, chain) for each in [("p", "?x"), "?x", "?z", "b"]]
    solution.substitute.agrees_on(cases + draw(term_and_bindings, 8))


@part("occurs")
def test_occurrences(solution, draw):
    """A variable on its own, deep in a term, behind a binding and absent."""
    terms = ["?x", "?xs", ("f", ("g", "a", "?x")), ("f", "?y"), ("f", "?z")]
    cases = [("?x", each, {"?y": ("f", "?x")}) for each in terms]
    solution.occurs.agrees_on(cases + draw(occurrence, 12))


@part("unify")
def test_whom_john_knows(solution):
    """The handout's two examples."""
    john = ("knows", "john", "?x")
    found = standard_form(solution.unify(john, ("knows", "?y", ("mother", "?y"))))
    assert found == {"?x": "mother(john)", "?y": "john"}, "both terms must become the same"
    assert solution.unify(john, ("knows", "?x", "mary")) is None, "?x cannot be both john and mary"


@part("unify")
def test_unifiers(solution, reference, draw):
    """Clashes, the occurs check, terms of different lengths and random terms."""
    cases = list(UNIFICATION_EDGES)
    for unifiable in (True, False):
        cases += draw(term_pair, 6, reference=reference, unifiable=unifiable)
    solution.unify.agrees_on(cases, view=standard_form)


@part("ask")
def test_mortals(solution):
    """Socrates and Plato are mortal, and nothing says that Zeus is."""
    for who, mortals in ("?who", ["plato", "socrates"]), ("plato", ["plato"]), ("zeus", []):
        found = texts(solution.ask(GREEKS, ("mortal", who)))
        assert found == [f"mortal({name})" for name in mortals], "give each instance that follows"


@part("ask")
def test_goals_without_variables(solution, draw):
    """Goals with no variables, some of which are facts themselves."""
    [questions] = draw(ground_questions, 1)
    solution.ask.agrees_on([(GREEKS, ("man", "plato")), *questions], view=texts)


@part("ask")
def test_recursive_rules(solution, draw):
    """The three ways to split 2, and random family trees."""
    cases = [(PLUS, ("plus", "?a", "?b", numeral(2)))]
    solution.ask.agrees_on(cases + draw(family_question, 5), view=texts)
