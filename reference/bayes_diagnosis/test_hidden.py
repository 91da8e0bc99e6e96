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
    """With both signs present, the joint uses the numbers of the ill or of the healthy."""
    solution.joint.agrees_on(patients(draw(clinic, 2, grain=1000), STATES[::4]))


@part("joint")
def test_absent_signs(solution, draw):
    """An absent sign counts with the probability that it is absent."""
    absent = [(d, t, s) for d, t, s in STATES if not (t and s)]
    solution.joint.agrees_on(patients(draw(clinic, 1, grain=1000), absent))


@part("joint", corner=True)
def test_other_certain_joints(solution, draw):
    """A probability of 0 or 1 is a factor like any other."""
    solution.joint.agrees_on(certain_joints(draw))


@part("evidence")
def test_both_signs(solution, draw):
    """The evidence of two observed signs adds up the ill and the healthy."""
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
    """The posterior is the share of the evidence that belongs to the ill."""
    solution.posterior.agrees_on(patients(draw(clinic, 2, grain=1000), BOTH_SIGNS))


@part("posterior")
def test_one_sign(solution, draw):
    """One sign alone is evidence too, whether it is present or absent."""
    solution.posterior.agrees_on(patients(draw(clinic, 2, grain=1000), ONE_SIGN))


@part("posterior", corner=True)
def test_rare_signs(solution, draw):
    """Signs that fewer than one patient in a million shows still have a posterior."""
    solution.posterior.agrees_on(draw(rare_patient, 2), rel=0.01)


@part("posterior", corner=True)
def test_other_conclusive_signs(solution, draw):
    """A conclusive sign gives a posterior of 0 or 1."""
    solution.posterior.agrees_on(conclusive_signs(draw))
