from itertools import product

from grader.testing import part

SYMBOLS = "PQRS"
CONNECTIVES = ["and", "or", "implies", "iff"]
RAIN = [("implies", "R", "W"), ("implies", "W", "S"), "R"]


def formula(rng, depth):
    if depth == 0:
        symbol = SYMBOLS[rng.integers(len(SYMBOLS))]
        return symbol if rng.random() < 0.7 else ("not", symbol)
    left, right = formula(rng, depth - 1), formula(rng, rng.integers(depth))
    joined = (CONNECTIVES[rng.integers(4)], *((left, right) if rng.integers(2) else (right, left)))
    return joined if rng.random() < 0.7 else ("not", joined)


def formula_and_model(rng, depth=2):
    return formula(rng, depth), {symbol: bool(rng.integers(2)) for symbol in SYMBOLS}


def lone_formula(rng, depth=2):
    return (formula(rng, depth),)


def question(rng, reference, answer, depth=1):
    while True:
        knowledge = [formula(rng, depth) for _ in range(rng.integers(1, 4))]
        query = formula(rng, rng.integers(2))
        if reference.entails(knowledge, query) == answer:
            return knowledge, query


def clause(rng, symbols, size):
    return {"~" * rng.integers(2) + str(s) for s in rng.choice(list(symbols), size, replace=False)}


def clause_pair(rng):
    return tuple(clause(rng, SYMBOLS, rng.integers(1, 4)) for _ in range(2))


def clause_set(rng, reference, contradictory, symbols="PQR", size=6, widest=2):
    while True:
        clauses = [clause(rng, symbols, rng.integers(2, widest + 1)) for _ in range(size)]
        if (reference.refute(clauses) is not None) == contradictory:
            return clauses, contradictory


def literals(answer):
    assert not isinstance(answer, str), 'a clause is a set of literals, such as {"P"}'
    return frozenset(answer)


def true_rows(clauses):
    """The rows of the truth table that satisfy the clauses: the same for all equivalent answers."""
    clauses = [literals(each) for each in clauses]
    pairs = [(symbol, "~" + symbol) for symbol in SYMBOLS]
    assert not set().union(*clauses).difference(*pairs), 'a literal is "P" or "~P"'
    return [" ".join(row) for row in product(*pairs) if not any(c.isdisjoint(row) for c in clauses)]


def without_tautologies(clauses):
    distinct = {literals(each) for each in clauses}
    return sorted(sorted(c) for c in distinct if len({x.lstrip("~") for x in c}) == len(c))


def check_refutation(solution, clauses, contradictory):
    proof = solution.refute(clauses)
    claimed = proof is not None
    assert claimed == contradictory, "give a proof exactly when the clauses have no model"
    if claimed:
        known = {frozenset(each) for each in clauses}
        for step in proof:
            left, right, resolvent = map(literals, step)
            assert left in known and right in known, "a step uses a clause that is not yet derived"
            # The step is sound if no model can satisfy both parents by their lost literals alone.
            sound = all(
                "~" + a == b or a == "~" + b for a in left - resolvent for b in right - resolvent
            )
            assert sound, "a resolvent does not follow from its two clauses"
            known.add(resolvent)
        assert proof and not proof[-1][2], "the last resolvent must be the empty clause"


@part("evaluate")
def test_truth_tables(solution):
    """Every row of the handout's table."""
    rows = [{"P": p, "Q": q} for p, q in product([False, True], repeat=2)]
    formulas = [("not", "P")] + [(connective, "P", "Q") for connective in CONNECTIVES]
    solution.evaluate.agrees_on(list(product(formulas, rows)))


@part("evaluate")
def test_nested_formulas(solution, draw):
    """Random nested formulas."""
    solution.evaluate.agrees_on(draw(formula_and_model, 20))


@part("entails")
def test_rain(solution):
    """Rain entails slippery grass, but wet grass does not entail rain."""
    solution.entails.agrees_on([(RAIN, "S"), ([("implies", "R", "W"), "W"], "R")])


@part("entails")
def test_random_questions(solution, reference, draw):
    """Random questions, no knowledge, contradictory knowledge and new symbols."""
    cases = [([], ("or", "P", ("not", "P"))), ([], "P"), (["P", ("not", "P")], "Q"), (["P"], "Q")]
    for answer in (True, False):
        cases += draw(question, 8, reference=reference, answer=answer)
    solution.entails.agrees_on(cases)


@part("to_cnf")
def test_equivalent_clauses(solution, draw):
    """Your clauses are true in the same rows of the truth table as the formula."""
    simple = ["P", ("not", "P")] + [(connective, "P", "Q") for connective in CONNECTIVES]
    cases = [(each,) for each in simple] + [(("not", each),) for each in simple]
    solution.to_cnf.agrees_on(cases + draw(lone_formula, 12), view=true_rows)


@part("resolve")
def test_resolvents(solution, draw):
    """One pair, two pairs, no pair and the empty clause."""
    cases = [({"P", "Q"}, {"~P", "R"}), ({"P", "Q"}, {"~P", "~Q"}), ({"~P"}, {"P"}), ({"P"}, {"Q"})]
    solution.resolve.agrees_on(cases + draw(clause_pair, 10), view=without_tautologies)


@part("refute")
def test_slippery_grass(solution):
    """The worked example has a proof, and has none once the rain is gone."""
    check_refutation(solution, [{"~R", "W"}, {"~W", "S"}, {"R"}, {"~S"}], True)
    check_refutation(solution, [{"~R", "W"}, {"~W", "S"}, {"~S"}], False)


@part("refute")
def test_random_clauses(solution, reference, draw):
    """Random clauses, with and without a model. Then lone literals."""
    for contradictory in (True, False):
        options = {"reference": reference, "contradictory": contradictory}
        larger = draw(clause_set, 2, symbols="PQRST", size=14, widest=3, **options)
        for case in draw(clause_set, 4, **options) + larger:
            check_refutation(solution, *case)
    check_refutation(solution, [{"P"}, {"~P"}], True)
    check_refutation(solution, [{"P"}], False)
