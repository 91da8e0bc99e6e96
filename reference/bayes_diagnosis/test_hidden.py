from exercises.bayes_diagnosis.test_public import (
    OBSERVATIONS,
    STATES,
    clinic,
    patients,
    rare_patient,
)
from grader.testing import part


@part("joint")
def test_fresh_joints(solution, draw):
    """The whole table, for fresh diseases."""
    solution.joint.agrees_on(patients(draw(clinic, 2), STATES))


@part("evidence")
def test_fresh_evidence(solution, draw):
    """Every observation, for fresh diseases."""
    solution.evidence.agrees_on(patients(draw(clinic, 2), OBSERVATIONS))


@part("posterior")
def test_fresh_posteriors_from_both_signs(solution, draw):
    """Fresh diseases, with both signs observed. One pair of signs is very rare."""
    complete = [signs for signs in OBSERVATIONS if None not in signs]
    solution.posterior.agrees_on(patients(draw(clinic, 3), complete))
    solution.posterior.agrees_on(draw(rare_patient, 1), rel=0.01)


@part("posterior")
def test_fresh_posteriors_from_fewer_signs(solution, draw):
    """Fresh diseases, with one sign or both unobserved."""
    partial = [signs for signs in OBSERVATIONS if None in signs]
    solution.posterior.agrees_on(patients(draw(clinic, 2), partial))
