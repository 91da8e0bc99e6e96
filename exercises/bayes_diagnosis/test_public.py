from itertools import product

from grader.testing import part

CLINIC = (0.01, (0.95, 0.05), (0.8, 0.1))
CERTAIN_SIGNS = (0.2, (1.0, 0.25), (0.5, 0.0))
STATES = list(product([True, False], repeat=3))
OBSERVATIONS = list(product([True, False, None], repeat=2))


def clinic(rng):
    def sign():
        return round(rng.uniform(0.55, 0.97), 2), round(rng.uniform(0.03, 0.4), 2)

    return round(rng.uniform(0.02, 0.45), 2), sign(), sign()


def rare_patient(rng):
    """Both signs are present, which has a probability between 2e-7 and 8e-7."""

    def sign():
        return int(rng.integers(4, 7)) / 100, int(rng.integers(3, 7)) / 10_000

    return 0.0001, sign(), sign(), True, True


def patients(clinics, values):
    return [(*numbers, *patient) for numbers in clinics for patient in values]


@part("joint")
def test_joint_table(solution):
    """The eight entries of the handout's table."""
    table = [0.0076, 0.0019, 0.0004, 0.0001, 0.00495, 0.04455, 0.09405, 0.84645]
    for state, probability in zip(STATES, table, strict=True):
        assert solution.joint(*CLINIC, *state) == probability


@part("joint")
def test_other_joints(solution, draw):
    """Other diseases, one with probabilities of 0 and 1."""
    solution.joint.agrees_on(patients([*draw(clinic, 1), CERTAIN_SIGNS], STATES))


@part("evidence")
def test_both_signs(solution):
    """Both signs have probability 0.01255: 0.76 among the ill and 0.005 among the healthy."""
    assert solution.evidence(*CLINIC, True, True) == 0.01255
    assert solution.evidence(1.0, *CLINIC[1:], True, True) == 0.76
    assert solution.evidence(0.0, *CLINIC[1:], True, True) == 0.005


@part("evidence")
def test_every_observation(solution, draw):
    """Each sign present, absent or not observed."""
    solution.evidence.agrees_on(patients(draw(clinic, 2), OBSERVATIONS))


@part("posterior")
def test_positive_test_and_symptom(solution):
    """A positive test with the symptom gives the worked example's 0.6056."""
    assert solution.posterior(*CLINIC, True, True) == 152 / 251


@part("posterior")
def test_one_sign(solution):
    """The test alone, the symptom alone, and a positive test with no symptom."""
    assert solution.posterior(*CLINIC, True, None) == 19 / 118
    assert solution.posterior(*CLINIC, None, True) == 8 / 107
    assert solution.posterior(*CLINIC, True, False) == 38 / 929


@part("posterior")
def test_other_posteriors(solution, draw):
    """Other diseases, with each sign present, absent or not observed."""
    solution.posterior.agrees_on(patients(draw(clinic, 1), OBSERVATIONS))


@part("posterior")
def test_rare_signs(solution, draw):
    """Signs that fewer than one patient in a million shows."""
    # Loose enough for a tiny constant added to the denominator.
    solution.posterior.agrees_on(draw(rare_patient, 1), rel=0.01)


@part("posterior")
def test_conclusive_signs(solution):
    """A sign that the ill always show, and one that the healthy never do."""
    assert solution.posterior(*CERTAIN_SIGNS, False, None) == 0
    assert solution.posterior(*CERTAIN_SIGNS, None, True) == 1
