"""Propositional logic."""

from collections.abc import Collection
from itertools import product
from typing import Any

Formula = str | tuple[Any, ...]
Clause = Collection[str]
Step = tuple[Clause, Clause, Clause]


def apply(connective: str, a: bool, b: bool) -> bool:
    return {"and": a and b, "or": a or b, "implies": not a or b, "iff": a == b}[connective]


def evaluate(formula: Formula, model: dict[str, bool]) -> bool:
    if isinstance(formula, str):
        return model[formula]
    connective, *operands = formula
    values = [evaluate(operand, model) for operand in operands]
    return not values[0] if connective == "not" else apply(connective, *values)


def symbols(formula: Formula) -> set[str]:
    if isinstance(formula, str):
        return {formula}
    _, *operands = formula
    return {symbol for operand in operands for symbol in symbols(operand)}


def models(knowledge: list[Formula], query: Formula) -> list[dict[str, bool]]:
    """The models of the knowledge, over its own symbols and the query's."""
    names = symbols(("and", query, *knowledge))
    rows = product(*([(name, False), (name, True)] for name in names))
    return [model for model in map(dict, rows) if all(evaluate(f, model) for f in knowledge)]


def entails(knowledge: list[Formula], query: Formula) -> bool:
    return all(evaluate(query, model) for model in models(knowledge, query))


def negation(formula: tuple[Any, ...]) -> Formula:
    """¬formula, with the ¬ moved one level inwards."""
    connective, a, *rest = formula
    if connective == "not":
        operand: Formula = a
        return operand
    (b,) = rest
    return {
        "and": ("or", ("not", a), ("not", b)),
        "or": ("and", ("not", a), ("not", b)),
        "implies": ("and", a, ("not", b)),
        "iff": ("iff", a, ("not", b)),
    }[connective]


def distribute(left: list[Clause], right: list[Clause]) -> list[Clause]:
    return list({frozenset([*a, *b]) for a in left for b in right})


def to_cnf(formula: Formula) -> list[Clause]:
    if isinstance(formula, str):
        return [{formula}]
    connective, a, *rest = formula
    if connective == "not":
        return [{"~" + a}] if isinstance(a, str) else to_cnf(negation(a))
    (b,) = rest
    if connective == "iff":
        return to_cnf(("and", ("implies", a, b), ("implies", b, a)))
    if connective == "implies":
        return to_cnf(("or", ("not", a), b))
    if connective == "or":
        return distribute(to_cnf(a), to_cnf(b))
    return to_cnf(a) + to_cnf(b)


def opposite(literal: str) -> str:
    return literal[1:] if literal.startswith("~") else "~" + literal


def resolve(left: set[str], right: set[str]) -> list[Clause]:
    joined = [(left | right) - {x, opposite(x)} for x in left if opposite(x) in right]
    # With several complementary pairs, each resolvent keeps one of them and is a tautology.
    return list(joined) if len(joined) == 1 else []


def refute(clauses: list[set[str]]) -> list[Step] | None:
    waiting = list(clauses)
    used: list[set[str]] = []
    proof: list[Step] = []
    while waiting:
        left = min(waiting, key=len)
        waiting.remove(left)
        if any(clause <= left for clause in used):
            continue
        for right in used:
            for resolvent in resolve(left, right):
                proof.append((left, right, resolvent))
                if not resolvent:
                    return proof
                waiting.append(set(resolvent))
        used.append(left)
    return None
