from exercises.bayes_diagnosis.test_public import (
    BOTH_SIGNS,
    ONE_SIGN,
    STATES,
    certain_joints,
    clinic,
    conclusive_signs,
    patients,
    rare_patient,
)
from grader.testing import part


@part("joint")
def test_present_signs(solution, draw):
    """With both signs present, the joint uses the probabilities for the given value of D."""
    solution.joint.agrees_on(patients(draw(clinic, 2, grain=1000), STATES[::4]))


@part("joint")
def test_absent_signs(solution, draw):
    """The factor for an absent sign is the probability that it is absent."""
    absent = [(d, t, s) for d, t, s in STATES if not (t and s)]
    solution.joint.agrees_on(patients(draw(clinic, 1, grain=1000), absent))


@part("joint", corner="certainty")
def test_other_certain_joints(solution, draw):
    """A probability of 0 or 1 is a factor like any other."""
    solution.joint.agrees_on(certain_joints(draw))


@part("evidence")
def test_both_signs(solution, draw):
    """The probability of two observed signs sums over both values of D."""
    solution.evidence.agrees_on(patients(draw(clinic, 2, grain=1000), BOTH_SIGNS))


@part("evidence")
def test_unobserved_sign(solution, draw):
    """A sign that was not observed may be either present or absent."""
    solution.evidence.agrees_on(patients(draw(clinic, 2, grain=1000), ONE_SIGN))


@part("evidence", corner=True)
def test_nothing_observed(solution, draw):
    """With nothing observed, the evidence has probability 1."""
    solution.evidence.agrees_on(patients(draw(clinic, 1), [(None, None)]))


@part("posterior")
def test_share_of_the_evidence(solution, draw):
    """The posterior is the joint with D true, divided by the probability of the evidence."""
    solution.posterior.agrees_on(patients(draw(clinic, 2, grain=1000), BOTH_SIGNS))


@part("posterior")
def test_one_sign(solution, draw):
    """One sign alone is evidence too, whether it is present or absent."""
    solution.posterior.agrees_on(patients(draw(clinic, 2, grain=1000), ONE_SIGN))


@part("posterior", corner=True)
def test_rare_signs(solution, draw):
    """The posterior is right even when the evidence has a probability below one in a million."""
    solution.posterior.agrees_on(draw(rare_patient, 2), rel=0.01)


@part("posterior", corner="certainty")
def test_other_conclusive_signs(solution, draw):
    """A sign that proves or rules out the disease gives a posterior of 1 or 0."""
    solution.posterior.agrees_on(conclusive_signs(draw))
