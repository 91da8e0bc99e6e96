def new_conclusions(rules, facts):
    return {then for premises, then in rules if not set(premises) - facts} - facts


def forward_chain(rules, facts):
    new = new_conclusions(rules, facts)
    return forward_chain(rules, facts | new) if new else set(facts)


def explain(rules, facts, goal):
    if goal not in forward_chain(rules, facts):
        return None
    # Drop every rule that the goal can do without, then put the rest in order.
    kept = list(range(len(rules)))
    for index in range(len(rules)):
        others = [i for i in kept if i != index]
        if goal in forward_chain([rules[i] for i in others], facts):
            kept = others
    proof, known = [], set(facts)
    while kept:
        index = max(i for i in kept if known.issuperset(rules[i][0]))
        kept.remove(index)
        proof.append(index)
        known.add(rules[index][1])
    return proof


def ontology_closure(triples):
    derived = {
        (a, first if second == "subclass_of" else "has", c)
        for a, first, b in triples
        for middle, second, c in triples
        if b == middle and first != "has" and second != "instance_of"
    }
    return set(triples) if derived <= triples else ontology_closure(triples | derived)
