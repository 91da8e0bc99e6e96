from grader.testing import part

FLU = {"flu": ["fever", "cough"], "fever": ["reading"]}
CIRCLE = {"a": ["b"], "b": ["c"], "c": ["a"]}
SHARED = {"a": ["b", "c"], "b": ["d"], "c": ["b", "e"]}
EXPERT_ACTS = ["assert", "decline", "justify", "retract"]
ACTS = ["question", "challenge", "accept", *EXPERT_ACTS]


def transcript(text):
    """Moves from text such as "question a, assert a"."""
    pairs = (move.split() for move in text.split(","))
    return [("expert" if act in EXPERT_ACTS else "asker", act, claim) for act, claim in pairs]


WORKED = transcript(
    "question flu, assert flu, challenge flu, justify flu, challenge fever, justify fever,"
    "accept reading, accept fever, accept cough, accept flu"
)
OPENING = "question a, assert a, challenge a, justify a, challenge b, justify b,"
ROUND_THE_CIRCLE = transcript(OPENING + "challenge c")
SETTLED_PREMISE = transcript(OPENING + "accept d, accept b, challenge c")


def debate(rng, size=6, circular=0.25):
    """A topic, reasons that mostly lead down to basic claims, and the asker's beliefs."""
    names = [f"c{number}" for number in rng.permutation(size)]
    reasons = {}
    for place, claim in enumerate(names[:-2]):
        premises = rng.permutation(names[place + 1 : place + 5])[: rng.integers(1, 4)].tolist()
        if rng.random() < circular:
            premises.append(names[rng.integers(place + 1)])
        reasons[claim] = premises
    beliefs = {claim for claim in names[1:] if rng.random() < (0.15 if claim in reasons else 0.85)}
    return names[-1] if rng.random() < 0.05 else names[0], reasons, beliefs


def position(rng, reference, last=None, size=6):
    """A legal history by agents who like to argue. If `last` is given, it ends with that act."""
    eagerness = {"challenge": 2, "justify": 20, "assert": 20}
    while True:
        topic, reasons, _ = debate(rng, size)
        history = []
        while moves := sorted(reference.legal_moves(topic, reasons, history)):
            history.append(
                max(moves, key=lambda move: rng.random() ** (1 / eagerness.get(move[1], 1)))
            )
        ends = [t + 1 for t, (_, act, _) in enumerate(history[:-1]) if act == last]
        if last is None:
            return topic, reasons, history
        if ends:
            return topic, reasons, history[: max(rng.choice(ends, size=2))]


def positions(draw, reference, count, acts, size=6):
    return [
        case
        for last in acts
        for case in draw(position, count, reference=reference, last=last, size=size)
    ]


def tampered(rng, reference, size=6):
    """A history in which one move was altered, dropped or added. It is nearly always illegal."""
    topic, reasons, history = position(rng, reference, size=size)
    place = rng.integers(len(history))
    speaker, act, claim = history[place]
    changes = [
        [("asker" if speaker == "expert" else "expert", act, claim)],
        [(speaker, ACTS[rng.integers(len(ACTS))], claim)],
        [(speaker, act, f"c{rng.integers(size)}")],
        [],
        [history[place]] * 2,
    ]
    history[place : place + 1] = changes[rng.integers(len(changes))]
    return topic, reasons, history


def as_sets(stores):
    return {speaker: sorted(store) for speaker, store in stores.items()}


def in_order(moves):
    return sorted(map(tuple, moves))


@part("commitments")
def test_commitments(solution, reference, draw):
    """The worked example at three stages, a retraction, and random dialogues."""
    cases = [(FLU, WORKED[:t]) for t in (0, 4, 10)]
    cases.append((FLU, WORKED[:8] + transcript("challenge cough, retract cough")))
    cases += [case[1:] for case in positions(draw, reference, 4, [None, "accept"])]
    solution.commitments.agrees_on(cases, view=as_sets)


@part("focus")
def test_worked_focus(solution):
    """The focus goes from flu to fever, reading, fever, cough and flu."""
    for t, claim in [
        (2, "flu"),
        (4, "fever"),
        (6, "reading"),
        (7, "fever"),
        (8, "cough"),
        (9, "flu"),
    ]:
        assert solution.focus("flu", FLU, WORKED[:t]) == claim


@part("focus")
def test_random_focus(solution, reference, draw):
    """Random dialogues, and a premise that was accepted earlier."""
    shared = ("a", SHARED, SETTLED_PREMISE + transcript("justify c"))
    solution.focus.agrees_on([shared, *positions(draw, reference, 5, ["justify", "accept"])])


@part("legal_moves")
def test_legal_moves(solution, reference, draw):
    """Every stage of the worked example, a circle, a shared premise and random dialogues."""
    cases = [("flu", FLU, WORKED[:t]) for t in range(11)]
    cases += [("a", CIRCLE, ROUND_THE_CIRCLE), ("a", SHARED, SETTLED_PREMISE)]
    cases += [
        ("a", {}, transcript(text))
        for text in ("question a", "question a, decline a", "question a, assert a, challenge a")
    ]
    cases += positions(draw, reference, 3, [None, "challenge", "justify", "accept"])
    solution.legal_moves.agrees_on(cases, view=in_order)


@part("outcome")
def test_outcomes(solution, reference, draw):
    """Each kind of ending, unfinished dialogues and illegal ones."""
    cases = [
        ("flu", FLU, moves) for moves in (WORKED, [], WORKED[:7], WORKED[1:], WORKED + WORKED[-1:])
    ]
    cases += [
        ("a", CIRCLE, ROUND_THE_CIRCLE + transcript(f"{act} c")) for act in ("justify", "retract")
    ]
    cases.append(("a", {}, transcript("question a, decline a")))
    cases += positions(draw, reference, 3, [None, "accept"]) + draw(
        tampered, 8, reference=reference
    )
    solution.outcome.agrees_on(cases)


@part("play")
def test_worked_dialogue(solution):
    """An asker who believes the reading and the cough is convinced of flu."""
    assert solution.play("flu", FLU, {"reading", "cough"}) == WORKED


@part("play")
def test_other_dialogues(solution, draw):
    """A doubter, a believer, an expert with no answer, a circle and random debates."""
    cases = [
        ("flu", FLU, set()),
        ("flu", FLU, {"flu"}),
        ("cough", FLU, set()),
        ("a", CIRCLE, set()),
        ("a", SHARED, {"d", "e"}),
    ]
    solution.play.agrees_on(cases + draw(debate, 6))
