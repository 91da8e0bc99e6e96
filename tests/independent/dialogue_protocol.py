def said(history, act):
    return [claim for _, other, claim in history if other == act]


def disputed(history):
    return [claim for claim in said(history, "challenge") if claim not in said(history, "accept")]


def commitments(reasons, history):
    expert = set(said(history, "assert"))
    expert.update(*(reasons[claim] for claim in said(history, "justify")))
    return {"expert": expert - set(said(history, "retract")), "asker": set(said(history, "accept"))}


def focus(topic, reasons, history):
    if not disputed(history):
        return topic
    latest = disputed(history)[-1]
    return next(c for c in [*reasons[latest], latest] if c not in said(history, "accept"))


def ending(topic, history):
    if said(history, "decline"):
        return "declined"
    if said(history, "retract"):
        return "retracted"
    return "accepted" if topic in said(history, "accept") else "unfinished"


def legal_moves(topic, reasons, history):
    if ending(topic, history) != "unfinished":
        return set()
    match history:
        case []:
            return {("asker", "question", topic)}
        case [*_, (_, "question", _)]:
            speaker, claim, acts = "expert", topic, {"assert": True, "decline": True}
        case [*_, (_, "challenge", claim)]:
            sound = claim in reasons and set(reasons[claim]).isdisjoint(disputed(history))
            speaker, acts = "expert", {"retract": True, "justify": sound}
        case _:
            speaker, claim = "asker", focus(topic, reasons, history)
            acts = {"accept": True, "challenge": claim not in said(history, "challenge")}
    return {(speaker, act, claim) for act, allowed in acts.items() if allowed}


def outcome(topic, reasons, history):
    if all(move in legal_moves(topic, reasons, history[:i]) for i, move in enumerate(history)):
        return ending(topic, history)
    return "illegal"


def play(topic, reasons, beliefs):
    def keenness(move):
        _, act, claim = move
        wanted = {"assert": claim in reasons, "challenge": claim not in beliefs, "justify": True}
        return wanted.get(act, 0.5)

    def carry_on(history):
        moves = legal_moves(topic, reasons, history)
        return carry_on([*history, max(moves, key=keenness)]) if moves else history

    return carry_on([])
