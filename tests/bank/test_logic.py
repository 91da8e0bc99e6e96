"""The logic unit's references against SymPy, NetworkX, scikit-learn and brute force."""

from itertools import product

import networkx as nx
import numpy as np
import pytest
import sympy
from scipy.special import softmax
from sklearn.neighbors import KNeighborsClassifier
from sympy.logic.inference import satisfiable

from exercises.knowledge_graph import test_public as graphs
from exercises.predicate_logic import test_public as terms
from exercises.propositional import test_public as formulas
from exercises.rule_reasoning import test_public as rules
from reference.case_based import solution as case_based
from reference.knowledge_graph import solution as knowledge_graph
from reference.predicate_logic import solution as predicate_logic
from reference.propositional import solution as propositional
from reference.rule_reasoning import solution as rule_reasoning

CONNECTIVES = {
    "not": sympy.Not,
    "and": sympy.And,
    "or": sympy.Or,
    "implies": sympy.Implies,
    "iff": sympy.Equivalent,
}


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def symbolic(formula):
    if isinstance(formula, str):
        return ~sympy.Symbol(formula[1:]) if formula[0] == "~" else sympy.Symbol(formula)
    return CONNECTIVES[formula[0]](*map(symbolic, formula[1:]))


def conjunction(clauses):
    return sympy.And(*(sympy.Or(*map(symbolic, clause)) for clause in clauses))


def test_truth_entailment_and_cnf_match_sympy(rng):
    verdicts = set()
    for _ in range(20):
        formula, model = formulas.formula_and_model(rng)
        query, expression = formulas.formula(rng, 1), symbolic(formula)
        values = {sympy.Symbol(name): value for name, value in model.items()}
        assert propositional.evaluate(formula, model) == bool(expression.subs(values))
        entailed = not satisfiable(expression & ~symbolic(query))
        assert propositional.entails([formula], query) == entailed
        verdicts.add(entailed)
        clauses = conjunction(propositional.to_cnf(formula))
        assert not satisfiable(clauses & ~expression) and not satisfiable(~clauses & expression)
    assert verdicts == {True, False}


def test_resolution_refutes_what_sympy_cannot_satisfy(rng):
    verdicts = set()
    for _ in range(30):
        clauses = [formulas.clause(rng, "PQRST", rng.integers(2, 4)) for _ in range(16)]
        contradictory = not satisfiable(conjunction(clauses))
        formulas.check_proof(propositional.refute(clauses), clauses, contradictory)
        verdicts.add(contradictory)
    assert verdicts == {True, False}


def test_unifiers_unify_and_cover_every_ground_solution(rng):
    variables, apply = ["?x", "?y"], predicate_logic.substitute
    ground = ["a", "b", ("f", "a"), ("f", "b"), ("g", "a", "b"), ("f", ("f", "a"))]
    solved = 0
    for _ in range(300):
        left, right = (
            ("p", *(terms.term(rng, d, variables) for d in ds)) for ds in [(0, 1), (1, 0)]
        )
        unifier = predicate_logic.unify(left, right)
        assert unifier is None or apply(left, unifier) == apply(right, unifier)
        for x, y in product(ground, repeat=2):
            values = {"?x": x, "?y": y}
            if apply(left, values) == apply(right, values):
                solved += 1
                assert unifier is not None
                assert all(apply(apply(v, unifier), values) == values[v] for v in variables)
    assert solved > 30


def test_backward_chaining_finds_the_transitive_closure(rng):
    for _ in range(5):
        knowledge, _ = terms.family_question(rng, 12)
        tree = nx.DiGraph(head[1:] for head, body in knowledge if not body)
        answers = predicate_logic.ask(knowledge, ("ancestor", "?y", "?x"))
        assert {answer[1:] for answer in answers} == set(nx.transitive_closure(tree).edges)


def test_forward_chaining_gives_the_least_model(rng):
    names = [f"f{number}" for number in range(8)]
    worlds = [{n for i, n in enumerate(names) if bits >> i & 1} for bits in range(256)]
    for _ in range(20):
        base = [
            (rng.permutation(names)[: rng.integers(3)].tolist(), names[rng.integers(8)])
            for _ in range(9)
        ]
        facts = set(names[:2])
        models = [w for w in worlds if facts <= w and all(c in w for p, c in base if set(p) <= w)]
        least = set.intersection(*models)
        assert rule_reasoning.forward_chain(base, facts) == least
        for goal in names:
            proof = rule_reasoning.explain(base, facts, goal)
            if goal in least - facts:
                rules.check_proof(proof, base, facts, goal)
            else:
                assert proof == ([] if goal in facts else None)


def test_ontology_closure_matches_reachability(rng):
    for _ in range(5):
        (triples,) = rules.ontology(rng, 9, instances=3, properties=3)
        triples.add((min(a for a, r, _ in triples if r == "subclass_of"), "instance_of", "species"))
        classes = nx.DiGraph((a, b) for a, relation, b in triples if relation == "subclass_of")
        expected = set(triples)
        for head, relation, tail in triples:
            if relation != "has" and tail in classes:
                above = nx.descendants(classes, tail) | {tail}
                expected |= {(head, relation, each) for each in above}
                expected |= {(head, r, p) for c, r, p in triples if r == "has" and c in above}
        assert rule_reasoning.ontology_closure(triples) == expected


def numbered_graph(rng, size):
    edges = rng.integers([size, 3, size], size=(size * 4, 3))
    return sorted({(f"e{head}", "rst"[relation], f"e{tail}") for head, relation, tail in edges})


def transitions(triples, size):
    """A matrix for each step, whose rows add up to 1 or 0."""
    links = {step: np.zeros((size, size)) for step in ["r", "s", "t", "~r", "~s", "~t"]}
    for head, relation, tail in triples:
        h, t = int(head[1:]), int(tail[1:])
        links[relation][h, t] = links["~" + relation][t, h] = 1
    return {step: m / m.sum(axis=1, keepdims=True).clip(1) for step, m in links.items()}


def test_walks_and_path_weights_match_matrix_products(rng):
    for _ in range(15):
        triples, start = numbered_graph(rng, 6), f"e{rng.integers(6)}"
        path = tuple(rng.choice(["r", "s", "t", "~r", "~s"], size=rng.integers(2, 4)).tolist())
        moves = transitions(triples, 6)
        row = np.linalg.multi_dot([moves[step] for step in path])[int(start[1:])]
        expected = {f"e{i}": row[i] for i in np.flatnonzero(row)}
        assert knowledge_graph.walk(triples, start, path) == pytest.approx(expected)
        assert knowledge_graph.follow(triples, start, path) == set(expected)
        for (a, b), weight in knowledge_graph.path_weights(triples, "r").items():
            assert weight == pytest.approx((moves[a] @ moves[b])[moves["r"] > 0].mean())


def test_path_search_matches_value_iteration(rng):
    for _ in range(15):
        start, target = (f"e{number}" for number in rng.permutation(6)[:2])
        triples = [*numbered_graph(rng, 6), (start, "r", "e6")]
        gamma, steps = rng.uniform(0.5, 0.95), int(rng.integers(1, 6))
        case = triples, start, target, gamma, steps
        moves, values, here = transitions(triples, 7), np.zeros(7), int(start[1:])
        for _ in range(steps):
            arriving = np.where(np.arange(7) == int(target[1:]), 1, gamma * values)
            q = {relation: moves[relation] @ arriving for relation in "rst"}
            values = np.max(list(q.values()), axis=0)
        expected = {r: q[r][here] for r in q if moves[r][here].any()}
        assert knowledge_graph.action_values(*case) == pytest.approx(expected)


def test_filtered_rank_matches_sorting(rng):
    for _ in range(20):
        entities, relation, head, tail, known = case = graphs.ranking(
            rng, ("near", "tail", "far"), size=8
        )
        order = np.argsort(np.hypot(*(entities - relation - entities[head]).T)).tolist()
        contest = [entity for entity in order if entity == tail or entity not in known]
        assert knowledge_graph.transe_rank(*case) == contest.index(tail) + 1


def test_case_based_reasoning_matches_weighted_nearest_neighbours(rng):
    weights, spans = np.array([1.0, 2, 4]), np.array([1.0, 10, 100])
    cases, queries = rng.random((40, 3)) * spans, rng.random((30, 3)) * spans
    outcomes = rng.choice(list("xyz"), 40).tolist()
    scale = weights / spans / weights.sum()
    oracle = KNeighborsClassifier(5, p=1, weights=lambda d: softmax(-d / 0.05, axis=1))
    expected = oracle.fit(cases * scale, outcomes).predict(queries * scale).tolist()
    features = list(zip(weights, spans, strict=True))
    assert (
        case_based.solve(cases.tolist(), outcomes, queries.tolist(), features, 5, 0.05) == expected
    )
