from grader.testing import part

CLINIC = [(["fever", "cough"], "flu"), (["fever", "rash"], "measles")]
ADVICE = [*CLINIC, (["flu"], "rest")]
NOTHING_NEW = [(CLINIC, {"fever"}), ([], {"fever"})]
AXIOM = [(["a"], "b"), ([], "a")]


def rule_base(rng, size=7):
    """Shuffled rules that mostly lead on from the facts, with a few that loop back."""
    names = [f"f{number}" for number in rng.permutation(size)]
    rules = []
    for index in rng.integers(2, size, size=size * 3 // 2):
        pool = names[max(0, index - 6) : index] if rng.random() < 0.85 else names
        premises = rng.choice(pool, size=rng.integers(1, 3), replace=False)
        rules.append((premises.tolist(), names[index]))
    return rules, set(names[: 2 + size // 15])


def puzzle(rng, reference, follows, size=7):
    """A goal that takes several rules and leaves others unused, or that does not follow."""
    while True:
        rules, facts = rule_base(rng, size)
        known = set(reference.forward_chain(rules, facts))
        if follows:
            goals = known - facts - set(reference.new_conclusions(rules, facts))
        else:
            goals = {conclusion for _, conclusion in rules} - known
        if goals:
            return rules, facts, str(rng.choice(sorted(goals))), follows


def ontology(rng, size=4):
    classes = [f"c{number}" for number in rng.permutation(size)]
    triples = {(classes[-1], "instance_of", "species"), ("rex", "instance_of", classes[-1])}
    for index in range(1, size):
        for parent in rng.integers(index // 4, index // 2 + 1, size=2):
            triples.add((classes[index], "subclass_of", classes[parent]))
    for index in range(size // 2):
        triples.add((f"x{index}", "instance_of", classes[rng.integers(size)]))
        triples.add((classes[rng.integers(size)], "has", f"p{index}"))
    return (triples,)


def check_proof(solution, rules, facts, goal, follows):
    proof = solution.explain(rules, facts, goal)
    claimed = proof is not None
    assert claimed == follows, "give a proof exactly when the goal follows"
    if claimed:
        assert all(0 <= index < len(rules) for index in proof), "a proof lists indices of rules"
        derived = [rules[index][1] for index in proof]
        needed = {goal}.union(*(rules[index][0] for index in proof))
        assert needed.issuperset(derived), "the proof has a rule that the goal does not need"
        assert len(set(derived) - facts) == len(derived), "the proof derives what is already known"
        for position, index in enumerate(proof):
            missing = set(rules[index][0]).difference(facts, derived[:position])
            assert not missing, "a rule is used before its premises are known"
        assert goal in facts.union(derived), "the proof must reach the goal"


@part("new_conclusions")
def test_flu_only(solution):
    """Fever and cough give flu, and neither measles nor, in the first round, rest."""
    assert solution.new_conclusions(ADVICE, {"fever", "cough"}) == {"flu"}


@part("new_conclusions")
def test_random_rounds(solution, draw):
    """Random rules, a rule with no premises and a conclusion that is already known."""
    edges = [([([], "a")], set()), (ADVICE, {"fever", "cough", "flu"})]
    solution.new_conclusions.agrees_on(edges + draw(rule_base, 6), view=sorted)
    solution.new_conclusions.agrees_on(NOTHING_NEW, view=sorted)


@part("forward_chain")
def test_clinic(solution):
    """The worked example's fixed points."""
    assert solution.forward_chain(CLINIC, {"fever", "cough"}) == {"fever", "cough", "flu"}
    assert solution.forward_chain(ADVICE, {"fever", "cough"}) == {"fever", "cough", "flu", "rest"}


@part("forward_chain")
def test_random_fixed_points(solution, draw):
    """Rules in any order, with cycles."""
    edges = [(ADVICE[::-1], {"fever", "cough"}), ([([], "a"), (["a"], "b")], set()), ([], {"a"})]
    solution.forward_chain.agrees_on(edges + draw(rule_base, 6), view=sorted)


@part("explain")
def test_why_rest(solution):
    """Rest follows by rules 0 and 2, a fact needs no proof, and measles has none."""
    check_proof(solution, ADVICE, {"fever", "cough", "rash"}, "rest", True)
    assert solution.explain(ADVICE, {"fever"}, "fever") == []
    assert solution.explain(ADVICE, {"fever", "cough"}, "measles") is None, (
        "measles does not follow"
    )


@part("explain")
def test_random_proofs(solution, reference, draw):
    """Random goals, some of which do not follow. Then a rule with no premises."""
    for follows, count in (True, 8), (False, 3):
        for case in draw(puzzle, count, reference=reference, follows=follows, size=10):
            check_proof(solution, *case)
    for goal in "ab":
        check_proof(solution, AXIOM, set(), goal, True)


@part("ontology_closure")
def test_ontologies(solution, draw):
    """Rex is a mammal and has fur, but is no species. Then random ontologies."""
    rex = {
        ("rex", "instance_of", "dog"),
        ("dog", "subclass_of", "mammal"),
        ("dog", "instance_of", "species"),
        ("mammal", "has", "fur"),
    }
    solution.ontology_closure.agrees_on([(rex,), (set(),), *draw(ontology, 4, size=5)], view=sorted)
