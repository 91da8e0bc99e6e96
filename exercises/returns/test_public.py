from grader.testing import part

# Tiny returns are compared by their ratio.
RELATIVE = {"rel": 1e-4, "abs": 0}
EXTREMES = [([2.0, 5.0], 0.0), ([4.0, -5.0, 2.0], 1.0), ([0.0, 0.0, 0.0, 0.0, 0.0, 3.0], 0.001)]


def episode(rng, steps=3):
    """Gains and costs of different sizes, so that no two cancel."""
    rewards = (rng.permutation(max(steps, 9))[:steps] + 1) * rng.choice([-1, 1], size=steps)
    rewards[:2] = abs(rewards[0]), -abs(rewards[1])
    return rewards.tolist(), int(rng.integers(5, 10)) / 10


def futures(rng, reference, winner, count=3):
    """The winner is clear, and neither the best total nor the best first reward finds it."""
    while True:
        gamma = int(rng.integers(5, 9)) / 10
        sequences = rng.integers(-4, 10, (count, rng.integers(2, 5))).tolist()
        sequences.sort(key=lambda rewards: -reference.discounted_return(rewards, gamma))
        best, *others = sequences
        first, second = (reference.discounted_return(each, gamma) for each in sequences[:2])
        is_clear = first > second + 0.1 and first > 1
        if is_clear and all(key(best) < max(map(key, others)) for key in (sum, lambda r: r[0])):
            return [*others[:winner], best, *others[winner:]], gamma


def uneven_futures(rng):
    """A short sequence wins the first case, and a long one wins the second by its last reward."""
    reward = int(rng.integers(2, 9))
    return [
        with_winner(1, [2 * reward], [reward, 1, 1], 0.5),
        with_winner(2, [reward, 0, 9], [reward, 1], 0.5),
    ]


def with_winner(winner, best, other, gamma):
    """Three sequences, with the best at the given index."""
    return [best if index == winner else other for index in range(3)], gamma


@part("discounted_return")
def test_early_and_late_rewards(solution):
    """Early rewards are worth 1.99, and the same rewards two steps later 1.950399."""
    assert solution.discounted_return([1, 1, 0, 0], 0.99) == 1.99
    assert solution.discounted_return([0, 0, 1, 1], 0.99) == 1.950399


@part("discounted_return")
def test_gains_and_costs(solution, draw):
    """Each step of waiting multiplies a positive or negative reward by γ."""
    solution.discounted_return.agrees_on([*draw(episode, 3), ([2.5], 0.5)], abs=1e-5)


@part("discounted_return", corner="no rewards")
def test_no_rewards(solution):
    """With no rewards the return is 0."""
    assert solution.discounted_return([], 0.9) == 0


@part("discounted_return", corner="extreme discounts")
def test_extreme_discounts(solution):
    """The return is exact for an extreme γ: 0, 1, or a very small number."""
    solution.discounted_return.agrees_on(EXTREMES, **RELATIVE)


@part("returns_to_go")
def test_late_rewards_step_by_step(solution):
    """The late rewards are worth more at each step that brings them nearer."""
    assert solution.returns_to_go([0, 0, 1, 1], 0.99) == [1.950399, 1.9701, 1.99, 1]


@part("returns_to_go")
def test_every_step(solution, draw):
    """Each entry is the return from its own step to the end."""
    solution.returns_to_go.agrees_on([*draw(episode, 3), ([2.5], 0.5)], abs=1e-5)


@part("returns_to_go", corner="no rewards")
def test_no_entries(solution):
    """With no rewards the list is empty."""
    solution.returns_to_go.agrees_on([([], 0.9)])


@part("returns_to_go", corner="extreme discounts")
def test_extreme_entries(solution):
    """The entries are exact for an extreme γ: 0, 1, or a very small number."""
    solution.returns_to_go.agrees_on(EXTREMES, **RELATIVE)


@part("best_sequence")
def test_early_beats_late(solution, reference, draw):
    """The highest return is chosen, at any position in the list. Early rewards beat late ones."""
    early, late = [1, 1, 0, 0], [0, 0, 1, 1]
    cases = [([early, late], 0.99), ([late, early], 0.99)]
    for winner, count in enumerate([1, 2, 2]):
        cases += draw(futures, count, reference=reference, winner=winner)
    solution.best_sequence.agrees_on(cases)


@part("best_sequence", corner=True)
def test_number_and_lengths(solution, draw):
    """The list may have any shape: sequences of different lengths, or only one sequence."""
    (cases,) = draw(uneven_futures, 1)
    solution.best_sequence.agrees_on([*cases, ([[1, 1, 0, 0]], 0.99)])


@part("best_sequence", corner=True)
def test_tie(solution):
    """When two sequences have the same return, either index is right."""
    best = solution.best_sequence([[1, 0], [2, 2], [3, 0]], 0.5)
    assert best in (1, 2), "the index of one of the best sequences"


@part("best_sequence", corner=True)
def test_only_costs(solution):
    """When no return is above 0, the highest is still chosen, even if its sequence is empty."""
    cases = [with_winner(1, [-2, -1], [-3, -4], 0.5), with_winner(2, [-2e10], [-3e10], 0.5)]
    solution.best_sequence.agrees_on([*cases, with_winner(1, [], [-1], 0.9)])


@part("best_sequence", corner=True)
def test_narrow_win(solution):
    """A return that is higher by only 0.00001 is still chosen."""
    # The returns are tiny as well as close, so that float32 can still tell them apart.
    solution.best_sequence.agrees_on([with_winner(1, [0, 0.004], [0, 0.003], 0.01)])
