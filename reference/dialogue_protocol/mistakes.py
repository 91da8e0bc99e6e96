from grader.testing import mistake
from reference.dialogue_protocol import solution
from reference.dialogue_protocol.solution import Move, Reasons


@mistake("commitments")
def kept_a_retracted_claim(reasons: Reasons, history: list[Move]) -> dict[str, set[str]]:
    """Your expert is still committed to a claim that it has taken back."""
    return solution.commitments(reasons, [move for move in history if move[1] != "retract"])


@mistake("commitments")
def left_out_the_premises(reasons: Reasons, history: list[Move]) -> dict[str, set[str]]:
    """Your expert is bound only to the topic. To give a reason is to vouch for it."""
    return solution.commitments(reasons, [move for move in history if move[1] != "justify"])


@mistake("focus")
def skipped_the_premises(topic: str, reasons: Reasons, history: list[Move]) -> str:
    """You go straight back to the justified claim. Its premises must be answered first."""
    return [topic, *solution.in_dispute(history)][-1]


@mistake("can_justify")
def allowed_a_circular_argument(claim: str, reasons: Reasons, history: list[Move]) -> bool:
    """Your expert may support a claim with one that is itself still in dispute."""
    return claim in reasons


@mistake("can_justify")
def treated_a_settled_claim_as_disputed(claim: str, reasons: Reasons, history: list[Move]) -> bool:
    """You forbid any premise that was ever challenged. Once accepted, it is a fair reason."""
    return claim in reasons and set(reasons[claim]).isdisjoint(
        solution.claims(history, "challenge")
    )


@mistake("ending")
def ended_at_any_acceptance(topic: str, history: list[Move]) -> str | None:
    """Your dialogue ends when a premise is accepted. The topic is still open."""
    return "accepted" if solution.claims(history, "accept") else solution.ending(topic, history)


@mistake("outcome")
def judged_by_the_ending_alone(topic: str, reasons: Reasons, history: list[Move]) -> str:
    """You never call a transcript illegal. Each move must be allowed by those before it."""
    return solution.ending(topic, history) or "unfinished"


@mistake("play")
def challenged_what_it_believes(topic: str, reasons: Reasons, beliefs: set[str]) -> list[Move]:
    """Your asker challenges even the claims that it already believes."""
    return solution.play(topic, reasons, set())
