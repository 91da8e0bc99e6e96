from exercises.dqn.test_public import (
    arrivals,
    descent,
    far_descent,
    forward,
    has_clear_choices,
    in_world,
    line,
    line_run,
    lookahead,
    replay,
    test_capacity_one,  # noqa: F401
    test_coin_at_epsilon,  # noqa: F401
    trains,
    within_the_buffer,
)
from exercises.shared.puck import Puck, random_draws, random_network
from grader.testing import part
from reference.dqn.mistakes import train_with_first_refresh

SIZES = 3, 5, 4


def puck_run(rng, reference, hidden=3, steps=12, batch=3, capacity=99, sync=99, stride=0.07):
    """With the usual stride and steps, the puck never reaches the edge."""
    while True:
        puck = Puck(int(rng.integers(4)), stride)
        # Values start close together, so that learning soon changes the greedy action.
        network = random_network(rng, 2, hidden, 4, scale=0.1)
        network["b2"] += 0.5
        draws = within_the_buffer(random_draws(rng, steps, batch))
        run = network, [0.1, -0.15], draws, 0.5, 0.8, 0.15, capacity, sync
        if has_clear_choices(rng, reference, puck.step, *run):
            miscounted = [
                train_with_first_refresh(first, puck.step, *run)
                for first in (1, sync - 1, sync + 1)
            ]
            return puck.goal, stride, run, reference.train(puck.step, *run), miscounted


def with_pucks(runs, any_count=True):
    """With `any_count`, refreshes may be one step off, since a test of its own charges for that."""
    return [
        (Puck(goal, stride).step, *run, [right, *miscounted] if any_count else [right])
        for goal, stride, run, right, miscounted in runs
    ]


def descents(draw, count):
    return draw(descent, 4, sizes=SIZES, count=count) + draw(
        far_descent, 2, sizes=SIZES, count=count
    )


@part("q_values")
def test_forward_pass(solution, draw):
    """Each state goes through a tanh layer and then a linear one."""
    cases = draw(forward, 4, sizes=SIZES, count=6) + draw(forward, 1, sizes=SIZES)
    solution.q_values.agrees_on(cases, abs=1e-5)


@part("remember")
def test_room_left(solution, draw):
    """A buffer that is not full keeps everything, and the new transition comes last."""
    solution.remember.agrees_on(arrivals(draw, [(0, 5), (2, 6), (4, 6), (5, 6)]))


@part("remember")
def test_full_buffer(solution, draw):
    """A full buffer drops its oldest transition."""
    solution.remember.agrees_on(arrivals(draw, [(2, 2), (4, 4), (7, 7)]))


@part("sample")
def test_sampling(solution, draw):
    """Each pick chooses one transition, in the order of the picks."""
    solution.sample.agrees_on(draw(replay, 5, held=7, picks=12) + draw(replay, 1, held=1))


@part("td_targets")
def test_looking_ahead(solution, draw):
    """A target is the reward plus the discounted best value of the next state."""
    options = {"sizes": SIZES, "count": 6}
    cases = draw(lookahead, 3, shift=6, **options) + draw(lookahead, 2, shift=-6, **options)
    solution.td_targets.agrees_on(cases + draw(lookahead, 1, sizes=SIZES), abs=1e-5)


@part("td_targets")
def test_ended_episodes(solution, draw):
    """The target of a transition that is done is its reward alone."""
    cases = draw(lookahead, 4, sizes=SIZES, count=6, done=[1, 4], shift=6)
    solution.td_targets.agrees_on(cases, abs=1e-5)


@part("gradient_step")
def test_output_layer(solution, draw):
    """For one transition, W2 and b2 move in the direction of their negative gradients."""
    solution.gradient_step.agrees_on(
        descents(draw, 1), view=lambda network: [network["W2"], network["b2"]], abs=1e-5
    )


@part("gradient_step")
def test_hidden_layer(solution, draw):
    """For one transition, W1 and b1 move in the direction of their negative gradients."""
    solution.gradient_step.agrees_on(
        descents(draw, 1), view=lambda network: [network["W1"], network["b1"]], abs=1e-5
    )


@part("gradient_step")
def test_batches(solution, draw):
    """A batch's gradient is the mean over its transitions."""
    solution.gradient_step.agrees_on(descents(draw, 6), abs=1e-5)


@part("train")
def test_first_steps(solution, reference, draw):
    """Each step acts, remembers, samples and learns."""
    trains(solution, with_pucks(draw(puck_run, 5, reference=reference)))


@part("train")
def test_refreshing(solution, reference, draw):
    """The frozen network is refreshed after every `sync` steps, and only then."""
    trains(solution, with_pucks(draw(puck_run, 4, reference=reference, sync=4)))


@part("train")
def test_many_episodes(solution, reference, draw):
    """When an episode ends, training continues from `start` with the same buffer."""
    size = {"hidden": 16, "steps": 300, "batch": 16, "capacity": 100, "sync": 20, "stride": 0.4}
    trains(solution, with_pucks(draw(puck_run, 1, reference=reference, **size)))


@part("train", convention=True)
def test_counting_from_one(solution, reference, draw):
    """Steps are counted from 1, so the first refresh comes after step `sync`."""
    trains(solution, with_pucks(draw(puck_run, 3, reference=reference, sync=3), any_count=False))


@part("train", corner=True)
def test_nearly_empty_buffer(solution, reference, draw):
    """The agent learns even when the buffer holds fewer transitions than there are picks."""
    options = {"steps": 5, "batch": 6, "gamma": 0.0, "large_batches": True}
    trains(solution, in_world(line, draw(line_run, 10, reference=reference, **options)))
