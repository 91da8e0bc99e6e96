import numpy as np

from exercises.shared.exploration import off_the_edge, steady
from exercises.shared.mdps import round_gamma
from grader.testing import close_to, part

TINY = {
    "W1": np.array([[1.0]]),
    "b1": np.array([0.0]),
    "W2": np.array([[1.0, -1.0]]),
    "b2": np.array([0.2, 0.5]),
}
LOOP = ([0.0], 0, 1.0, [0.0], False)
FLAT = {
    "W1": np.zeros((1, 1)),
    "b1": np.zeros(1),
    "W2": np.zeros((1, 2)),
    "b2": np.array([0.5, 0.0]),
}


def line(state, action):
    """Action 0 goes left and pays -1. Action 1 goes right and pays 1. Reaching 1 ends it."""
    place = state[0] + action - 0.5
    return [place], 2.0 * action - 1, place >= 1


def stop_or_stay(state, action):
    """Action 0 pays -1 and ends the episode. Action 1 pays 1. The state never changes."""
    return state, 2.0 * action - 1, action == 0


def numbers(rng, *shape):
    """One decimal, from -1 to 1, and never 0."""
    return rng.integers(1, 11, size=shape) * rng.choice([-1, 1], size=shape) / 10


def network_of(rng, inputs, hidden, actions):
    shapes = {"W1": (inputs, hidden), "b1": (hidden,), "W2": (hidden, actions), "b2": (actions,)}
    return {name: numbers(rng, *shape) for name, shape in shapes.items()}


def transitions(rng, count, inputs=1, actions=2, done=()):
    """Their rewards all differ. `done` holds the places of those that end an episode."""
    rewards = (rng.permutation(count + 4)[:count] - 2.0).tolist()
    return [
        (
            numbers(rng, inputs).tolist(),
            int(rng.integers(actions)),
            reward,
            numbers(rng, inputs).tolist(),
            place in done,
        )
        for place, reward in enumerate(rewards)
    ]


def network_and_batch(rng, sizes=(1, 1, 2), count=1, done=()):
    """`sizes` are the numbers of inputs, hidden units and actions."""
    inputs, _, actions = sizes
    return network_of(rng, *sizes), transitions(rng, count, inputs, actions, done)


def forward(rng, **options):
    network, batch = network_and_batch(rng, **options)
    return network, np.array([state for state, *_ in batch])


def arrival(rng, held, capacity):
    *buffer, new = transitions(rng, held + 1)
    return buffer, new, capacity


def arrivals(draw, sizes):
    return [draw(arrival, 1, held=held, capacity=capacity)[0] for held, capacity in sizes]


def replay(rng, held=2, picks=2):
    return transitions(rng, held), off_the_edge(rng, picks).tolist()


def lookahead(rng, shift=0, **options):
    """`shift` is added to every value of the network."""
    network, batch = network_and_batch(rng, **options)
    return network | {"b2": (network["b2"] + shift).round(1)}, batch, round_gamma(rng)


def descent(rng, **options):
    network, batch = network_and_batch(rng, **options)
    return network, batch, (3 * numbers(rng, len(batch))).round(1), float(rng.choice([0.1, 0.2]))


def far_descent(rng, **options):
    """The loss is so large that a small change to a weight is lost in rounding."""
    network, batch, targets, rate = descent(rng, **options)
    return network, batch, targets * 1e15, rate / 1e15


def within_the_buffer(draws):
    """No step has more picks than there have been steps."""
    return [(coin, pick, picks[:count]) for count, (coin, pick, picks) in enumerate(draws, 1)]


def line_run(rng, reference, steps, batch=1, gamma=0.8, capacity=9, sync=9, large_batches=False):
    """A run of `line`."""
    while True:
        network = network_of(rng, 1, 1, 2)
        draws = [
            (coin, pick, picks)
            for coin, pick, *picks in rng.choice(
                [0.1, 0.3, 0.7, 0.9], size=(steps, 2 + batch)
            ).tolist()
        ]
        draws = draws if large_batches else within_the_buffer(draws)
        run = network, [0.5], draws, 0.5, gamma, 0.2, capacity, sync
        if has_clear_choices(rng, reference, line, *run):
            return *run, [reference.train(line, *run)]


def has_clear_choices(rng, reference, step, network, *rest):
    """Whether no greedy choice is nearly a tie."""

    def outputs(biases):
        return reference.train(step, network | {"b2": biases}, *rest)["W2"]

    return steady(outputs, network["b2"], rng)


def refreshing_run(rng, reference, steps, sync):
    """A run of `stop_or_stay` in which a refresh may come one step early or late.

    Only b2 can move, and each step learns from its own transition. Around a refresh the agent
    stops, which neither reads the frozen network nor changes the best value.
    """
    stop, stay = (0.1, 0.1, [0.95]), (0.9, 0.1, [0.95])
    draws = [stay if count % sync in (2, sync - 1) else stop for count in range(1, steps + 1)]
    network = FLAT | {"b2": np.array([0.0, rng.integers(1, 10) / 10])}
    run = network, [0.0], draws, 0.5, 0.8, 0.5, 20, sync
    return *run, [reference.train(stop_or_stay, *run)]


def at_epsilon(coin):
    """Action 0 is the greedy one. Its target is -1 + 0.8·0.5, and its bias alone moves."""
    moved = FLAT | {"b2": [0.39, 0.0]}
    return dict(FLAT), [0.0], [(coin, 0.9, [0.0])], coin, 0.8, 0.1, 4, 3, [moved]


def in_world(step, runs):
    return [(step, *run) for run in runs]


def trains(solution, runs):
    """A run is the arguments of `train`, then a list of the networks that pass, right one first."""
    accepted = {id(run[1]): run[-1] for run in runs}

    def check(answer, step, network, *_):
        right, *others = (close_to(each, abs=1e-4) for each in accepted[id(network)])
        if not any(answer == other for other in others):
            assert answer == right

    solution.train.satisfies([run[:-1] for run in runs], check)


@part("q_values")
def test_worked_values(solution):
    """The worked example gives [0.2, 0.5]."""
    assert solution.q_values(TINY, np.array([[0.0]])) == [[0.2, 0.5]]


@part("q_values")
def test_forward_pass(solution, draw):
    """Each state goes through a tanh layer and then a linear one."""
    solution.q_values.agrees_on(
        draw(forward, 3) + draw(forward, 2, sizes=(2, 3, 2), count=4), abs=1e-5
    )


@part("remember")
def test_room_left(solution, draw):
    """A buffer that is not full keeps everything, and the new transition comes last."""
    solution.remember.agrees_on(arrivals(draw, [(0, 2), (1, 2), (1, 3), (2, 3)]))


@part("remember")
def test_full_buffer(solution, draw):
    """A full buffer drops its oldest transition."""
    solution.remember.agrees_on(arrivals(draw, [(2, 2), (2, 2), (3, 3), (3, 3)]))


@part("remember", corner=True)
def test_capacity_one(solution, draw):
    """A buffer of capacity 1 holds only the new transition."""
    solution.remember.agrees_on(arrivals(draw, [(0, 1), (1, 1), (1, 1)]))


@part("sample")
def test_sampling(solution, draw):
    """Each pick chooses one transition, in the order of the picks."""
    solution.sample.agrees_on(draw(replay, 6) + draw(replay, 4, held=3, picks=4))


@part("td_targets")
def test_worked_target(solution):
    """The worked example gives 1.45."""
    assert solution.td_targets(TINY, [LOOP], 0.9) == [1.45]


@part("td_targets")
def test_looking_ahead(solution, draw):
    """A target is the reward plus the discounted best value of the next state."""
    cases = draw(lookahead, 3) + draw(lookahead, 1, shift=-3) + draw(lookahead, 2, count=3)
    solution.td_targets.agrees_on(cases, abs=1e-5)


@part("td_targets")
def test_ended_episodes(solution, draw):
    """The target of a transition that is done is its reward alone."""
    cases = draw(lookahead, 3, done=[0]) + draw(lookahead, 2, count=2, done=[1])
    solution.td_targets.agrees_on(cases, abs=1e-5)


@part("gradient_step")
def test_worked_step(solution):
    """The worked example moves b2 to [0.325, 0.5] and b1 to [0.125]."""
    moved = TINY | {"b1": [0.125], "b2": [0.325, 0.5]}
    assert solution.gradient_step(TINY, [LOOP], np.array([1.45]), 0.1) == moved


@part("gradient_step")
def test_one_transition(solution, draw):
    """Every parameter moves in the direction of its negative gradient."""
    solution.gradient_step.agrees_on(draw(descent, 3) + draw(descent, 1, sizes=(2, 3, 2)), abs=1e-5)


@part("gradient_step")
def test_batches(solution, draw):
    """A batch's gradient is the mean over its transitions."""
    solution.gradient_step.agrees_on(
        draw(descent, 3, count=2) + draw(descent, 1, count=5), abs=1e-5
    )


@part("gradient_step")
def test_exact_gradients(solution, draw):
    """The gradients come from the chain rule, so they are exact even for a huge loss."""
    solution.gradient_step.agrees_on(draw(far_descent, 1), abs=1e-5)


@part("train")
def test_first_steps(solution, reference, draw):
    """Each step acts, remembers, samples and learns."""
    runs = draw(line_run, 5, reference=reference, steps=1)
    # With γ = 0, it does not matter when the frozen network is refreshed.
    runs += draw(line_run, 6, reference=reference, steps=3, gamma=0.0)
    runs += draw(line_run, 4, reference=reference, steps=8, batch=2, gamma=0.0, capacity=3)
    trains(solution, in_world(line, runs))


@part("train")
def test_refreshing(solution, reference, draw):
    """The frozen network is refreshed after every `sync` steps, and only then."""
    runs = draw(refreshing_run, 3, reference=reference, steps=6, sync=4)
    runs += draw(refreshing_run, 2, reference=reference, steps=14, sync=5)
    trains(solution, in_world(stop_or_stay, runs))


@part("train", convention=True)
def test_counting_from_one(solution, reference, draw):
    """Steps are counted from 1, so the first refresh comes after step `sync`."""
    trains(solution, in_world(line, draw(line_run, 5, reference=reference, steps=4, sync=2)))


@part("train", convention=True)
def test_coin_at_epsilon(solution):
    """The agent does not explore when the coin equals ε."""
    trains(solution, in_world(line, [at_epsilon(coin) for coin in (0.0, 0.25, 0.5)]))


@part("train", corner=True)
def test_nearly_empty_buffer(solution, reference, draw):
    """The agent learns even when the buffer holds fewer transitions than there are picks."""
    options = {"steps": 2, "batch": 3, "gamma": 0.0, "large_batches": True}
    trains(solution, in_world(line, draw(line_run, 3, reference=reference, **options)))
