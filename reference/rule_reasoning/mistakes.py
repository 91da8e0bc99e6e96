from grader.testing import mistake
from reference.rule_reasoning import solution
from reference.rule_reasoning.solution import Rule, Triple


@mistake("new_conclusions")
def fired_on_any_premise(rules: list[Rule], facts: set[str]) -> set[str]:
    """Your rules fire when one premise holds. A fever alone should not give measles."""
    return {conclusion for premises, conclusion in rules if facts & set(premises)} - facts


@mistake("forward_chain")
def went_through_the_rules_once(rules: list[Rule], facts: set[str]) -> set[str]:
    """You go through the rules once. A later rule can supply what an earlier one was missing."""
    for rule in rules:
        facts = facts | solution.new_conclusions([rule], facts)
    return facts


@mistake("forward_chain")
def left_out_the_given_facts(rules: list[Rule], facts: set[str]) -> set[str]:
    """You return only what is derived. The facts that you started with still hold."""
    return solution.forward_chain(rules, facts) - facts


@mistake("explain")
def listed_every_rule_that_fired(rules: list[Rule], facts: set[str], goal: str) -> list[int] | None:
    """Your proof has rules that fired but do not lead to the goal."""
    return solution.explain(rules, facts, goal) and list(solution.reasons(rules, facts).values())


@mistake("explain")
def left_the_proof_backwards(rules: list[Rule], facts: set[str], goal: str) -> list[int] | None:
    """Your proof uses a rule before its premises are derived. It should start from the facts."""
    proof = solution.explain(rules, facts, goal)
    return proof and proof[::-1]


@mistake("joined")
def chained_instance_of(first: str, second: str) -> str | None:
    """You treat instance_of as transitive. Rex is a dog and dog is a species: is Rex a species?"""
    return first if first == second == "instance_of" else solution.joined(first, second)


@mistake("ontology_closure")
def joined_only_the_given_triples(triples: set[Triple]) -> set[Triple]:
    """You apply the rules for one round. Derived triples have consequences too."""
    return triples | solution.consequences(triples)


@mistake("new_conclusions")
def skipped_rules_without_premises(rules: list[Rule], facts: set[str]) -> set[str]:
    """A rule with no premises never fires for you. None of its premises is missing."""
    return solution.new_conclusions([rule for rule in rules if rule[0]], facts)


@mistake("forward_chain")
def lost_the_facts_when_nothing_follows(rules: list[Rule], facts: set[str]) -> set[str]:
    """When no rule fires, you return an empty set. The given facts still hold."""
    known = solution.forward_chain(rules, facts)
    return set() if known == facts else known


@mistake("explain")
def gave_a_fact_no_proof(rules: list[Rule], facts: set[str], goal: str) -> list[int] | None:
    """You return None for a goal that is a given fact. It holds, and needs no rule."""
    return solution.explain(rules, facts, goal) or None


@mistake("ontology_closure")
def lost_a_closed_ontology(triples: set[Triple]) -> set[Triple]:
    """When nothing can be derived, you return an empty set. The given triples still hold."""
    closure = solution.ontology_closure(triples)
    return set() if closure == triples else closure
