"""Stable matching."""

from collections.abc import Mapping, Sequence

Proposers = Mapping[int, Sequence[str]]
Receivers = Mapping[str, Sequence[int]]


def blocking_pairs(
    proposers: Proposers, receivers: Receivers, matching: Mapping[int, str]
) -> set[tuple[int, str]]:
    partner = {receiver: proposer for proposer, receiver in matching.items()}
    return {
        (proposer, receiver)
        for proposer, ranking in proposers.items()
        for receiver in ranking[: ranking.index(matching[proposer])]
        if proposer in receivers[receiver][: receivers[receiver].index(partner[receiver])]
    }


def run(
    students: Proposers, schools: Receivers, capacities: Mapping[str, int]
) -> tuple[list[dict[int, str]], dict[int, str]]:
    """The proposals of each round, and the matching in which they end."""
    untried = {student: list(ranking) for student, ranking in students.items()}
    held: dict[int, str] = {}
    rounds = []
    while free := [student for student in students if student not in held and untried[student]]:
        proposals = {student: untried[student].pop(0) for student in free}
        rounds.append(proposals)
        offers = held | proposals
        held = {}
        for school, ranking in schools.items():
            applicants = [student for student in ranking if offers.get(student) == school]
            held |= dict.fromkeys(applicants[: capacities[school]], school)
    return rounds, held


def proposal_rounds(proposers: Proposers, receivers: Receivers) -> list[dict[int, str]]:
    return run(proposers, receivers, dict.fromkeys(receivers, 1))[0]


def deferred_acceptance(proposers: Proposers, receivers: Receivers) -> dict[int, str]:
    return run(proposers, receivers, dict.fromkeys(receivers, 1))[1]


def admissions(
    students: Proposers, schools: Receivers, capacities: Mapping[str, int]
) -> dict[int, str | None]:
    _, held = run(students, schools, capacities)
    return {student: held.get(student) for student in students}
