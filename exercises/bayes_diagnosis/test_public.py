from itertools import product

from grader.testing import part

CLINIC = (0.01, (0.95, 0.05), (0.8, 0.1))
STATES = list(product([True, False], repeat=3))
BOTH_SIGNS = list(product([True, False], repeat=2))
ONE_SIGN = [(True, None), (False, None), (None, True), (None, False)]


def clinic(rng, grain=10):
    """No two probabilities are equal or add up to 1, so no mix-up gives the right answer."""
    low = (1 + rng.permutation(grain // 2 - 1)[:4]).tolist()
    prior = int(rng.integers(1, 9)) * 5 + 2
    test = (grain - low[0]) / grain, low[1] / grain
    symptom = (grain - low[2]) / grain, low[3] / grain
    return prior / 100, test, symptom


def certain_clinic(rng):
    """The ill never test positive, and always show the symptom."""
    prior, test, symptom = clinic(rng)
    return prior, (0.0, test[1]), (1.0, symptom[1])


def rare_patient(rng):
    """Both signs are present, which has a probability between 2e-7 and 8e-7."""

    def sign():
        return int(rng.integers(4, 7)) / 100, int(rng.integers(3, 7)) / 10_000

    return 0.0001, sign(), sign(), True, True


def patients(clinics, values):
    return [(*numbers, *patient) for numbers in clinics for patient in values]


def certain_joints(draw):
    certain_priors = [(prior, *CLINIC[1:]) for prior in (0.0, 1.0)]
    ill = patients(draw(certain_clinic, 1), STATES[:4])
    return ill + patients(certain_priors, [(False, True, True)])


def conclusive_signs(draw):
    """The ill always test positive, and the healthy never show the symptom."""
    ((prior, test, symptom),) = draw(clinic, 1)
    numbers = prior, (1.0, test[1]), (symptom[0], 0.0)
    return patients([numbers], [(False, False), (True, True)])


@part("joint")
def test_joint_table(solution):
    """Each entry of the handout's table is a product of three probabilities."""
    solution.joint.agrees_on(patients([CLINIC], STATES))


@part("joint")
def test_other_joints(solution, draw):
    """The joint probability is computed from the probabilities in the arguments."""
    solution.joint.agrees_on(patients(draw(clinic, 1), STATES[::3]))


@part("joint", corner="certainty")
def test_certain_joints(solution, draw):
    """A probability of 0 or 1 is a factor like any other."""
    solution.joint.agrees_on(certain_joints(draw))


@part("evidence")
def test_both_signs(solution):
    """The probability of the evidence sums over both values of D: 0.01255 for both signs."""
    solution.evidence.agrees_on(patients([CLINIC], BOTH_SIGNS))


@part("evidence")
def test_unobserved_sign(solution, draw):
    """A sign that was not observed may be either present or absent."""
    solution.evidence.agrees_on(patients(draw(clinic, 1), ONE_SIGN))


@part("evidence", corner=True)
def test_nothing_observed(solution):
    """With nothing observed, the evidence has probability 1."""
    assert solution.evidence(*CLINIC, None, None) == 1


@part("posterior")
def test_positive_test_and_symptom(solution):
    """A positive test with the symptom raises the probability of disease from 0.01 to 0.6056."""
    assert solution.posterior(*CLINIC, True, True) == 152 / 251


@part("posterior")
def test_share_of_the_evidence(solution, draw):
    """The posterior is the joint with D true, divided by the probability of the evidence."""
    solution.posterior.agrees_on(patients(draw(clinic, 1), BOTH_SIGNS))


@part("posterior")
def test_one_sign(solution):
    """One sign alone is evidence too: a positive test gives 0.161."""
    solution.posterior.agrees_on(patients([CLINIC], ONE_SIGN))


@part("posterior", corner=True)
def test_rare_signs(solution, draw):
    """The posterior is right even when the evidence has a probability below one in a million."""
    # Loose enough for a tiny constant added to the denominator.
    solution.posterior.agrees_on(draw(rare_patient, 3), rel=0.01)


@part("posterior", corner="certainty")
def test_conclusive_signs(solution, draw):
    """A sign that proves or rules out the disease gives a posterior of 1 or 0."""
    solution.posterior.agrees_on(conclusive_signs(draw))
