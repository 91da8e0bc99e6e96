from exercises.shared.mdps import random_gamma
from grader.testing import part

ROBOT_RUNS = [[("s1", 0), ("s4", 0), ("s7", 0), ("s8", 1)], [("s1", 0), ("s2", 0), ("s3", -1)]]
ROBOT_MEANS = {"s1": -0.0049005, "s4": 0.9801, "s7": 0.99, "s8": 1, "s2": -0.99, "s3": -1}


def experience(rng, longest=5):
    def episode():
        steps = range(rng.integers(1, longest + 1))
        return [("abc"[rng.integers(3)], int(rng.integers(-5, 6))) for _ in steps]

    return [episode() for _ in range(3)], random_gamma(rng)


def with_rate(rng, longest=5):
    episodes, gamma = experience(rng, longest)
    return episodes, round(rng.uniform(0.05, 0.4), 2), gamma


def one_step(rng):
    return (
        *rng.uniform(-5, 5, size=3).round(1).tolist(),
        round(rng.uniform(0.05, 0.4), 2),
        random_gamma(rng),
    )


@part("every_visit")
def test_robot_every_visit(solution):
    """The robot's returns from s1 are 0.970299 and -0.9801, with mean -0.0049005."""
    assert solution.every_visit(ROBOT_RUNS[:1], 0.99)["s1"] == 0.970299
    assert solution.every_visit(ROBOT_RUNS[1:], 0.99)["s1"] == -0.9801
    assert solution.every_visit(ROBOT_RUNS, 0.99) == ROBOT_MEANS


@part("every_visit")
def test_every_repeated_visit(solution, draw):
    """Random episodes that come back to their states, and no episodes at all."""
    solution.every_visit.agrees_on([*draw(experience, 6), ([], 0.9)], abs=1e-5)


@part("first_visit")
def test_robot_first_visit(solution):
    """The robot never comes back to a state, so the means are the same."""
    assert solution.first_visit(ROBOT_RUNS, 0.99) == ROBOT_MEANS


@part("first_visit")
def test_first_of_repeated_visits(solution, draw):
    """Random episodes that come back to their states."""
    solution.first_visit.agrees_on(draw(experience, 6), abs=1e-5)


@part("td_update")
def test_random_steps(solution, draw):
    """Random steps."""
    solution.td_update.agrees_on(draw(one_step, 6), abs=1e-5)


@part("td_zero")
def test_robot_td(solution):
    """After the robot's two runs, only s8 and s3 have learned anything."""
    assert solution.td_zero(ROBOT_RUNS, 0.5, 0.99) == dict.fromkeys(ROBOT_MEANS, 0) | {
        "s8": 0.5,
        "s3": -0.5,
    }


@part("td_zero")
def test_random_td(solution, draw):
    """Random episodes that come back to their states."""
    solution.td_zero.agrees_on(draw(with_rate, 6), abs=1e-5)
