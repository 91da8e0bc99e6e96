from exercises.dqn.test_public import (
    arrival,
    check_training,
    descent,
    forward,
    lookahead,
    replay,
    run,
)
from grader.testing import part


@part("q_values")
def test_fresh_forward_passes(solution, draw):
    """Fresh networks."""
    solution.q_values.agrees_on(draw(forward, 6, largest=8), abs=1e-5)


@part("replay")
def test_fresh_remembering(solution, draw):
    """Fresh buffers, filling and full."""
    solution.remember.agrees_on(draw(arrival, 30, largest=6))


@part("replay")
def test_fresh_sampling(solution, draw):
    """Fresh batches from given picks."""
    solution.sample.agrees_on(draw(replay, 8, largest=12))


@part("td_targets")
def test_fresh_targets(solution, draw):
    """Fresh batches, where some episodes end."""
    solution.td_targets.agrees_on(draw(lookahead, 8, largest=8), abs=1e-5)


@part("gradient_step")
def test_fresh_steps(solution, draw):
    """Fresh networks and batches."""
    solution.gradient_step.agrees_on(draw(descent, 6, largest=8), abs=1e-5)


@part("train")
def test_fresh_runs(solution, reference, draw):
    """Fresh runs of 20 steps."""
    check_training(
        solution, draw(run, 3, reference=reference, hidden=3, steps=20, batch=3, capacity=7, sync=4)
    )


@part("train")
def test_steering_the_puck(solution, reference, draw):
    """800 steps of learning to steer a puck out through its goal."""
    size = {"hidden": 16, "steps": 800, "batch": 16, "capacity": 300, "sync": 20, "stride": 0.4}
    check_training(solution, draw(run, 1, reference=reference, **size))
