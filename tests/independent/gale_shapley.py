def blocking_pairs(proposers, receivers, matching):
    return {
        (rival, receiver)
        for partner, receiver in matching.items()
        for rival in receivers[receiver][: receivers[receiver].index(partner)]
        if proposers[rival].index(receiver) < proposers[rival].index(matching[rival])
    }


def proposal_rounds(proposers, receivers):
    def rounds(left, free):
        if not free:
            return []
        rejected = [
            proposer
            for receiver, ranking in receivers.items()
            for proposer in [p for p in ranking if left[p][0] == receiver][1:]
        ]
        later = {p: ranking[1:] if p in rejected else ranking for p, ranking in left.items()}
        return [{p: left[p][0] for p in free}, *rounds(later, rejected)]

    return rounds(proposers, sorted(proposers, reverse=True))


def deferred_acceptance(proposers, receivers):
    return admissions(proposers, receivers, dict.fromkeys(receivers, 1))


def admissions(students, schools, capacities):
    left = {s: [school for school in students[s] if s in schools[school]] for s in students}
    settled = False
    while not settled:
        settled = True
        for school in sorted(schools, reverse=True):
            applicants = [s for s in schools[school] if left.get(s, [])[:1] == [school]]
            for student in applicants[capacities[school] :]:
                del left[student][0]
                settled = False
    return {student: ranking[0] if ranking else None for student, ranking in left.items()}
