"""Reasoning with rules."""

Rule = tuple[list[str], str]
Triple = tuple[str, str, str]

JOINS = {
    ("subclass_of", "subclass_of"): "subclass_of",
    ("instance_of", "subclass_of"): "instance_of",
    ("subclass_of", "has"): "has",
    ("instance_of", "has"): "has",
}


def applies(premises: list[str], facts: set[str]) -> bool:
    return all(premise in facts for premise in premises)


def new_conclusions(rules: list[Rule], facts: set[str]) -> set[str]:
    return {conclusion for premises, conclusion in rules if applies(premises, facts)} - facts


def reasons(rules: list[Rule], facts: set[str]) -> dict[str, int]:
    """Each derived fact, in the order of derivation, with the rule that gave it."""
    found = {}
    while new := new_conclusions(rules, facts):
        for index, (premises, conclusion) in enumerate(rules):
            if conclusion in new and applies(premises, facts):
                found[conclusion] = index
        facts = facts | new
    return found


def forward_chain(rules: list[Rule], facts: set[str]) -> set[str]:
    return facts.union(reasons(rules, facts))


def explain(rules: list[Rule], facts: set[str], goal: str) -> list[int] | None:
    needed = {goal}
    proof = []
    for conclusion, index in reversed(reasons(rules, facts).items()):
        if conclusion in needed:
            premises, _ = rules[index]
            needed.update(premises)
            proof.append(index)
    return proof[::-1] if proof or goal in facts else None


def joined(first: str, second: str) -> str | None:
    return JOINS.get((first, second))


def consequences(triples: set[Triple]) -> set[Triple]:
    leaving: dict[str, list[tuple[str, str]]] = {}
    for head, relation, tail in triples:
        leaving.setdefault(head, []).append((relation, tail))
    return {
        (head, derived, tail)
        for head, first, middle in triples
        for second, tail in leaving.get(middle, [])
        if (derived := joined(first, second))
    }


def ontology_closure(triples: set[Triple]) -> set[Triple]:
    while new := consequences(triples) - triples:
        triples = triples | new
    return triples
