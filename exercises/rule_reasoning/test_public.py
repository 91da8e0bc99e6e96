from string import ascii_lowercase

from exercises.shared.case_grid import draw_grid
from grader.testing import part

CLINIC = [(["fever", "cough"], "flu"), (["fever", "rash"], "measles")]
ADVICE = [*CLINIC, (["flu"], "rest")]
SUBCLASS, INSTANCE, HAS = "subclass_of", "instance_of", "has"


def shuffled(rng, items):
    return [items[index] for index in rng.permutation(len(items))]


def symbols(rng, count):
    """Different names, in no order. Most are longer than a letter, as real ones are."""
    rounds = range(1 + count // 26)
    return shuffled(rng, [f"{x}{n or x}" for n in rounds for x in ascii_lowercase])[:count]


def one_round(rng, pitfall=None):
    """Two rules fire. The others lack a premise, conclude a fact, or need the next round."""
    a, b, absent, c, d, e, f = symbols(rng, 7)
    rules = [([a, b], c), ([b], d), ([a, absent], e), ([absent, b], f)]
    if pitfall == "known":
        rules[2:] = [([a], b)]
    if pitfall == "chain":
        rules[2:] = [([c], e)]
        return rules, {a, b}
    return shuffled(rng, rules), {a, b}


def with_an_axiom(rng, facts):
    a, b, c, d = symbols(rng, 4)
    return [([a], b), ([], c), ([c], d)], {a} if facts else set()


def stuck(rng, rules):
    a, b, c = symbols(rng, 3)
    return [([a, b], c)][:rules], {a}


def chain(rng, length, order):
    """Each rule supplies the next. One more rule lacks a premise, and so never fires."""
    *names, absent, blocked = symbols(rng, length + 3)
    rules = [([names[i]], names[i + 1]) for i in range(length)]
    rules[-1][0].append(names[0])
    rules.append(([names[-1], absent], blocked))
    arranged = {"forwards": rules, "backwards": rules[::-1], "mixed": shuffled(rng, rules)}
    return arranged[order], {names[0]}


def argument(rng, steps=3, kind="tree"):
    """Rules that prove a goal in `steps` steps, with no pitfall but that of the `kind`.

    "spare": other rules fire too, or offer a way to a claim that then fails.
    "shared": one claim is a premise of several rules.
    "rival": some claims, and a given fact, can be derived in a second way.
    "circle": claims also follow from what they support.
    """
    fact, other, absent, *names = symbols(rng, 3 + 2 * steps)
    claims, spares = names[:steps], names[steps:]
    premises = [[] for _ in claims]
    for index in range(1, steps):
        parents = {index - 1 if index < 3 else int(rng.integers(index))}
        if kind == "shared" and index > 1:
            parents.add(int(rng.integers(index - 1)))
        for parent in sorted(parents):
            premises[parent].append(claims[index])
    rules = [(shuffled(rng, premises[i]) or [fact], claim) for i, claim in enumerate(claims)]
    for index in range(1, steps, 2):
        claim, above, spare = claims[index], claims[index - 1], spares[index]
        rules += {
            "spare": [([other], spare), ([spare, absent], above)],
            "rival": [([other], claim), ([other], fact)][: 1 + (index == 1)],
            "circle": [([claims[0]], claim), ([spare], above), ([above], spare)],
        }.get(kind, [])
    return shuffled(rng, rules), {fact, other}, claims[0]


def check_proof(proof, rules, facts, goal):
    assert isinstance(proof, list | tuple) or hasattr(proof, "tolist"), (
        "the goal has a proof, so the answer is a list of indices"
    )
    assert [i for i in proof if not 0 <= i < len(rules)] == [], "the indices that name no rule"
    derived = [rules[index][1] for index in proof]
    needed = {goal}.union(*(rules[index][0] for index in proof))
    assert goal in derived, "the conclusions of your proof must include the goal"
    assert sorted(set(derived) - needed) == [], "the conclusions that your proof does not need"
    again = {claim for i, claim in enumerate(derived) if claim in facts or claim in derived[:i]}
    assert sorted(again) == [], "the conclusions of your proof that were already known"
    for position, index in enumerate(proof):
        missing = sorted(set(rules[index][0]).difference(facts, derived[:position]))
        assert len(missing) == 0, f"the number of unknown premises of rule {index}: {missing}"


def unprovable(rng, steps=2):
    """Every way to the goal needs a fact that is not given."""
    rules, _, goal = argument(rng, steps)
    return [*rules, (["given"], "found")], {"given"}, goal


def already_known(rng):
    rules, facts, goal = argument(rng, 2)
    return rules, facts | {goal}, goal


def ontology(rng, depth, instances=0, properties=0):
    """A line of classes, in which one has a second parent if the line is long."""
    names = symbols(rng, depth + 2 + instances + properties)
    classes, (side, *others) = names[: depth + 1], names[depth + 1 :]
    triples = {(classes[i], SUBCLASS, classes[i + 1]) for i in range(depth)}
    if depth > 3:
        triples.add((classes[2], SUBCLASS, side))
    triples |= {(x, INSTANCE, classes[2 * i]) for i, x in enumerate(others[:instances])}
    triples |= {(classes[-1 - 2 * i], HAS, p) for i, p in enumerate(others[instances:])}
    return (triples,)


def false_chain(rng, first, second):
    """Two triples that meet but give nothing, beside two that do give something."""
    a, b, c, d = symbols(rng, 4)
    return ({(a, first, b), (b, second, c), (c, SUBCLASS, d), ("rex", INSTANCE, c)},)


def false_chains(draw):
    cases = draw_grid(draw, false_chain, 1, first=[SUBCLASS, INSTANCE], second=INSTANCE)
    return cases + draw_grid(draw, false_chain, 1, first=HAS, second=[SUBCLASS, INSTANCE, HAS])


def closed_ontology(rng):
    a, b = symbols(rng, 2)
    return ({(a, SUBCLASS, b)},)


@part("new_conclusions")
def test_flu_only(solution):
    """Fever and cough give flu, but not measles."""
    assert solution.new_conclusions(CLINIC, {"fever", "cough"}) == {"flu"}


@part("new_conclusions")
def test_all_premises(solution, draw):
    """A rule fires only when all of its premises are known."""
    third_missing = [(["a", "b", "c"], "d"), (["a"], "e")], {"a", "b"}
    solution.new_conclusions.agrees_on([*draw(one_round, 3), third_missing])


@part("new_conclusions")
def test_known_conclusions(solution, draw):
    """A conclusion that is already a fact is not new."""
    solution.new_conclusions.agrees_on(draw(one_round, 3, pitfall="known"))


@part("new_conclusions")
def test_one_round_only(solution, draw):
    """A conclusion is not a premise until the next round."""
    solution.new_conclusions.agrees_on(draw(one_round, 3, pitfall="chain"))


@part("new_conclusions", corner=True)
def test_no_premises(solution, draw):
    """A rule with no premises always fires."""
    solution.new_conclusions.agrees_on(draw_grid(draw, with_an_axiom, 2, facts=[0, 1]))


@part("new_conclusions", corner=True)
def test_nothing_new(solution, draw):
    """When no rule fires, the answer is the empty set."""
    solution.new_conclusions.agrees_on(draw_grid(draw, stuck, 2, rules=[0, 1]))


@part("forward_chain")
def test_clinic(solution):
    """In the worked example, fever and cough lead to flu and then to rest."""
    assert solution.forward_chain(ADVICE, {"fever", "cough"}) == {"fever", "cough", "flu", "rest"}


@part("forward_chain")
def test_any_order(solution, draw):
    """The order of the rules makes no difference to what follows."""
    cases = draw_grid(draw, chain, 2, length=[2, 4], order=["backwards", "forwards"])
    solution.forward_chain.agrees_on(cases)


@part("forward_chain", corner=True)
def test_nothing_follows(solution, draw):
    """When nothing follows, the answer is the given facts."""
    solution.forward_chain.agrees_on(draw_grid(draw, stuck, 2, rules=[0, 1]))


@part("explain")
def test_why_rest(solution):
    """In the worked example, the proof of rest is rule 0 and then rule 2."""
    assert solution.explain(ADVICE, {"fever", "cough"}, "rest") == [0, 2]


@part("explain")
def test_order_of_a_proof(solution, draw):
    """Each rule of a proof comes after those that give its premises."""
    solution.explain.satisfies(draw_grid(draw, argument, 3, steps=[3, 4]), check_proof)


@part("explain")
def test_needed_rules(solution, draw):
    """A proof holds only the rules that its goal needs."""
    cases = draw_grid(draw, argument, 3, steps=[2, 3], kind="spare")
    solution.explain.satisfies(cases, check_proof)


@part("explain")
def test_each_claim_once(solution, draw):
    """A proof derives nothing twice, and derives no given fact."""
    solution.explain.satisfies(draw_grid(draw, argument, 4, kind=["shared", "rival"]), check_proof)


@part("explain", corner=True)
def test_no_proof(solution, draw):
    """A goal that does not follow gives None."""
    solution.explain.agrees_on([(CLINIC, {"fever"}, "rash"), *draw(unprovable, 3)])


@part("explain", corner=True)
def test_goal_is_a_fact(solution, draw):
    """A goal that is a given fact has the empty proof."""
    solution.explain.agrees_on([(CLINIC, {"fever"}, "fever"), *draw(already_known, 3)])


@part("explain", corner=True)
def test_circular_rules(solution, draw):
    """A proof is never circular, even if the rules form a cycle."""
    solution.explain.satisfies(draw(argument, 6, steps=2, kind="circle"), check_proof)


@part("ontology_closure")
def test_rex(solution):
    """Rex is a dog and dogs are mammals, so Rex is a mammal."""
    given = {("rex", INSTANCE, "dog"), ("dog", SUBCLASS, "mammal")}
    assert solution.ontology_closure(given) == given | {("rex", INSTANCE, "mammal")}


@part("ontology_closure")
def test_subclasses(solution, draw):
    """A class is a subclass of every class above it."""
    solution.ontology_closure.agrees_on(draw_grid(draw, ontology, 1, depth=[2, 3, 4, 5]))


@part("ontology_closure")
def test_inheritance(solution, draw):
    """Classes and instances inherit from every class above them."""
    cases = draw_grid(draw, ontology, 1, depth=[1, 2], instances=[0, 1], properties=1)
    solution.ontology_closure.agrees_on(cases)


@part("ontology_closure", corner=True)
def test_nothing_else_chains(solution, draw):
    """Only the four rules join triples."""
    cases = false_chains(draw) + draw(false_chain, 2, first=INSTANCE, second=INSTANCE)
    solution.ontology_closure.agrees_on(cases)


@part("ontology_closure", corner=True)
def test_already_closed(solution, draw):
    """An ontology that implies nothing more is returned unchanged."""
    solution.ontology_closure.agrees_on([(set(),), *draw(closed_ontology, 3)])
