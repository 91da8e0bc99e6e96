"""A dialogue protocol."""

# (speaker, act, claim). The speaker is "asker" or "expert". The act is "question", "assert",
# "decline", "challenge", "justify", "retract" or "accept".
Move = tuple[str, str, str]
# reasons[claim] lists its premises, at least one. Reasons can be circular, and claims can share a
# premise. A claim that is not a key has no justification.
Reasons = dict[str, list[str]]


def claims(history: list[Move], wanted: str) -> list[str]:
    return [claim for _, act, claim in history if act == wanted]


def in_dispute(history: list[Move]) -> list[str]:
    accepted = set(claims(history, "accept"))
    return [claim for claim in claims(history, "challenge") if claim not in accepted]


def commitments(reasons: Reasons, history: list[Move]) -> dict[str, set[str]]:
    premises = [premise for claim in claims(history, "justify") for premise in reasons[claim]]
    expert = {*claims(history, "assert"), *premises} - set(claims(history, "retract"))
    return {"asker": set(claims(history, "accept")), "expert": expert}


def focus(topic: str, reasons: Reasons, history: list[Move]) -> str:
    disputed = in_dispute(history)
    if not disputed:
        return topic
    accepted = claims(history, "accept")
    return next(
        (premise for premise in reasons[disputed[-1]] if premise not in accepted), disputed[-1]
    )


def ending(topic: str, history: list[Move]) -> str | None:
    if claims(history, "decline"):
        return "declined"
    if claims(history, "retract"):
        return "retracted"
    return "accepted" if topic in claims(history, "accept") else None


def can_justify(claim: str, reasons: Reasons, history: list[Move]) -> bool:
    return claim in reasons and set(reasons[claim]).isdisjoint(in_dispute(history))


def legal_moves(topic: str, reasons: Reasons, history: list[Move]) -> set[Move]:
    if not history:
        return {("asker", "question", topic)}
    if ending(topic, history):
        return set()
    _, act, claim = history[-1]
    if act == "question":
        return {("expert", "assert", topic), ("expert", "decline", topic)}
    if act == "challenge":
        acts = ["justify", "retract"] if can_justify(claim, reasons, history) else ["retract"]
        return {("expert", reply, claim) for reply in acts}
    claim = focus(topic, reasons, history)
    acts = ["accept"] if claim in claims(history, "challenge") else ["accept", "challenge"]
    return {("asker", reply, claim) for reply in acts}


def outcome(topic: str, reasons: Reasons, history: list[Move]) -> str:
    if any(move not in legal_moves(topic, reasons, history[:t]) for t, move in enumerate(history)):
        return "illegal"
    return ending(topic, history) or "unfinished"


def play(topic: str, reasons: Reasons, beliefs: set[str]) -> list[Move]:
    history: list[Move] = []
    while moves := legal_moves(topic, reasons, history):
        history.append(favourite(moves, reasons, beliefs))
    return history


def favourite(moves: set[Move], reasons: Reasons, beliefs: set[str]) -> Move:
    def liked(move: Move) -> bool:
        _, act, claim = move
        if act in ("assert", "decline"):
            return (act == "assert") == (claim in reasons)
        if act in ("accept", "challenge"):
            return (act == "accept") == (claim in beliefs)
        return act == "justify"

    return max(sorted(moves), key=liked)
