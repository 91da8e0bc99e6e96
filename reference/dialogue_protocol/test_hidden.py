from exercises.dialogue_protocol.test_public import (
    AFTER_FIRST,
    BEFORE_FIRST,
    ONCE_DISPUTED,
    ONE_REASON,
    OPENING,
    SHORT_ENDINGS,
    UNSORTED,
    agents,
    brief_agents,
    finished,
    forced_to_accept,
    position,
    rule_breakers,
    scripts,
    tampered,
    test_move_after_the_end,  # noqa: F401
    test_no_circles,  # noqa: F401
    test_own_premise,  # noqa: F401
    test_settled_premise,  # noqa: F401
    test_topic_without_reasons,  # noqa: F401
    without_topic,
)
from exercises.shared.case_grid import draw_grid
from grader.testing import part

SIZE = 7
NESTED = {"a": "bd", "b": "c"}
# Every stage of a dialogue in which one dispute lies inside another.
STAGES = [
    (NESTED, OPENING + "justify b" + later)
    for later in ("", ", accept c", ", accept c, accept b", ", accept c, accept b, accept d")
]
# After an acceptance, the focus depends on the inner dispute and not on the outer one.
INNER_DISPUTES = [
    ({"a": "b", "b": "cd"}, OPENING + "justify b, accept c"),
    ({"a": "b", "b": "c", "c": "d"}, OPENING + "justify b, challenge c, justify c, accept d"),
]


def positions(draw, reference, count, last, then=None):
    return draw_grid(draw, position, count, reference=reference, last=last, then=then, size=SIZE)


def unretracted(draw):
    return without_topic(scripts(draw, [*STAGES, *SHORT_ENDINGS[:2], (ONE_REASON, OPENING)]))


@part("commitments")
def test_askers_commitments(solution, draw):
    """The asker is committed to what it has accepted."""
    solution.commitments.agrees_on(unretracted(draw), view=lambda stores: sorted(stores["asker"]))


@part("commitments")
def test_experts_commitments(solution, draw):
    """The expert is committed to its assertion, and to the premises of what it has justified."""
    solution.commitments.agrees_on(unretracted(draw), view=lambda stores: sorted(stores["expert"]))


@part("commitments")
def test_retraction(solution, draw):
    """A retraction removes only that claim from the expert's commitments."""
    late = [(NESTED, OPENING + text) for text in ("retract b", "justify b, challenge c, retract c")]
    after_accepting = NESTED, OPENING + "justify b, accept c, accept b, challenge d, retract d"
    solution.commitments.agrees_on(
        without_topic(scripts(draw, [SHORT_ENDINGS[2], *late, after_accepting]))
    )


@part("commitments", corner=True)
def test_no_commitments(solution, draw):
    """Before the first move, both agents have an empty set of commitments."""
    solution.commitments.agrees_on(without_topic(scripts(draw, (ONE_REASON, ""))))


@part("focus")
def test_first_premise(solution, reference, draw):
    """The focus starts on the topic, and a justification moves it to its first premise."""
    cases = positions(draw, reference, 1, "assert") + positions(draw, reference, 8, "justify")
    solution.focus.agrees_on([BEFORE_FIRST, *cases, *scripts(draw, [STAGES[0]])])


@part("focus")
def test_next_premise(solution, reference, draw):
    """An acceptance moves the focus to the next unaccepted premise, or back to its claim."""
    cases = positions(draw, reference, 12, "accept") + scripts(draw, STAGES[1:] + INNER_DISPUTES)
    solution.focus.agrees_on([AFTER_FIRST, *cases])


@part("legal_moves")
def test_opening_and_end(solution, draw):
    """A dialogue starts with the question and its answer, and allows no move after its end."""
    openings = [(NESTED, text) for text in ("", "question a")]
    convinced = NESTED, STAGES[-1][1] + ", accept a"
    solution.legal_moves.agrees_on(scripts(draw, [*openings, *SHORT_ENDINGS, convinced]))


@part("legal_moves")
def test_askers_moves(solution, reference, draw):
    """The asker may accept the focus, or challenge it if it has not done so before."""
    cases = positions(draw, reference, 3, ["assert", "justify", "accept"]) + scripts(draw, STAGES)
    cases += [BEFORE_FIRST, AFTER_FIRST]
    solution.legal_moves.agrees_on(
        cases + draw(forced_to_accept, 2, reference=reference, size=SIZE)
    )


@part("legal_moves")
def test_answers_to_a_challenge(solution, reference, draw):
    """The expert may always retract, and may justify a claim that has reasons."""
    cases = positions(draw, reference, 4, "challenge", ["justify", "retract"])
    solution.legal_moves.agrees_on(cases + scripts(draw, [(NESTED, OPENING)]))


@part("legal_moves", corner=True)
def test_premise_once_disputed(solution, draw):
    """A premise that was challenged and then accepted can justify another claim."""
    solution.legal_moves.agrees_on(scripts(draw, [ONCE_DISPUTED]))


@part("outcome")
def test_endings(solution, reference, draw):
    """A legal dialogue is declined, accepted, retracted or unfinished."""
    cases = draw_grid(
        draw, finished, 2, reference=reference, ending=["accept", "retract"], size=SIZE
    )
    cases += positions(draw, reference, 1, ["question", "assert", "challenge"])
    solution.outcome.agrees_on(cases + scripts(draw, SHORT_ENDINGS + STAGES))


@part("outcome")
def test_illegal_moves(solution, reference, draw):
    """A dialogue is illegal exactly when one of its moves is."""
    places = ["first", "middle", "last"]
    cases = draw_grid(draw, tampered, 2, reference=reference, field=[0, 1, 2], where=places, size=5)
    solution.outcome.agrees_on(cases + rule_breakers(draw) + scripts(draw, SHORT_ENDINGS[:2]))


@part("outcome", corner=True)
def test_not_begun(solution, draw):
    """A dialogue with no moves is unfinished."""
    solution.outcome.agrees_on(scripts(draw, (ONE_REASON, "")))


@part("play")
def test_convinced(solution, reference, draw):
    """The asker challenges what it does not believe, until it has to accept the topic."""
    cases = draw(agents, 6, reference=reference, ending="accept", size=SIZE)
    line = "c0", {f"c{n}": [f"c{n + 1}"] for n in range(39)}, {"c39"}
    believed_halfway = "a", {"a": ["b"], "b": ["c"]}, {"b"}
    solution.play.agrees_on([*cases, line, believed_halfway, ("a", UNSORTED, {"b", "c", "d"})])


@part("play")
def test_unconvinced(solution, reference, draw):
    """The expert retracts a challenged claim that it cannot justify."""
    cases = draw(agents, 6, reference=reference, ending="retract", size=SIZE)
    believed_halfway = "a", {"a": ["b", "d"], "b": ["c"]}, {"b"}
    nested = "a", {"a": ["b", "d"], "b": ["c"]}, {"c"}
    solution.play.agrees_on([*cases, believed_halfway, nested, ("a", UNSORTED, {"c"})])


@part("play", corner=True)
def test_declined(solution, draw):
    """An expert with no reasons for the topic declines."""
    solution.play.agrees_on(draw(brief_agents, 2, kind="unsupported"))


@part("play", corner=True)
def test_believed(solution, draw):
    """An asker who believes the topic accepts it at once."""
    solution.play.agrees_on(draw(brief_agents, 2, kind="believed"))
