"""Predicate logic."""

from collections.abc import Iterator
from itertools import count
from typing import Any

Term = str | tuple[Any, ...]
Bindings = dict[str, Term]
Rule = tuple[Term, list[Term]]

USES = count()


def substitute(term: Term, bindings: Bindings) -> Term:
    if isinstance(term, tuple):
        return tuple(substitute(item, bindings) for item in term)
    return substitute(bindings[term], bindings) if term in bindings else term


def occurs(variable: str, term: Term, bindings: Bindings) -> bool:
    if isinstance(term, tuple):
        return any(occurs(variable, item, bindings) for item in term)
    return occurs(variable, bindings[term], bindings) if term in bindings else term == variable


def bind(variable: str, term: Term, bindings: Bindings) -> Bindings | None:
    return None if occurs(variable, term, bindings) else {**bindings, variable: term}


def extend(left: Term, right: Term, bindings: Bindings | None) -> Bindings | None:
    """The bindings, with what it takes to make the terms equal."""
    if bindings is None:
        return None
    if left in bindings:
        return extend(bindings[left], right, bindings)
    if right in bindings:
        return extend(left, bindings[right], bindings)
    if left == right:
        return bindings
    for variable, value in (left, right), (right, left):
        if isinstance(variable, str) and variable.startswith("?"):
            return bind(variable, value, bindings)
    if isinstance(left, str) or isinstance(right, str) or len(left) != len(right):
        return None
    for index, item in enumerate(left):
        bindings = extend(item, right[index], bindings)
    return bindings


def unify(left: Term, right: Term) -> Bindings | None:
    return extend(left, right, {})


def rename(term: Term, use: int) -> Term:
    if isinstance(term, tuple):
        return tuple(rename(item, use) for item in term)
    return f"?{use}_{term[1:]}" if term.startswith("?") else term


def prove(rules: list[Rule], goals: list[Term], bindings: Bindings) -> Iterator[Bindings]:
    if not goals:
        yield bindings
        return
    first, *rest = goals
    for head, body in rules:
        use = next(USES)
        extended = extend(rename(head, use), first, bindings)
        if extended is not None:
            yield from prove(rules, [rename(goal, use) for goal in body] + rest, extended)


def ask(rules: list[Rule], goal: Term) -> list[Term]:
    return [substitute(goal, bindings) for bindings in prove(rules, [goal], {})]
