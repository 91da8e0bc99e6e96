import numpy as np


def deviation_bound(n, epsilon, hypotheses):
    return np.minimum(1, 2.0 * hypotheses * np.exp(-2 * n * epsilon**2))


def sample_size(epsilon, delta, hypotheses):
    def search(low, high):
        if deviation_bound(high, epsilon, hypotheses) > delta:
            return search(high, 2 * high)
        if high - low == 1:
            return high
        middle = (low + high) // 2
        if deviation_bound(middle, epsilon, hypotheses) <= delta:
            return search(low, middle)
        return search(middle, high)

    return search(0, 1)


def majority_bound(voters, error):
    return np.exp(-voters * (1 - 2 * error) ** 2 / 2)


def majority_error(voters, error):
    wrong = np.ones(1)
    for _ in range(voters):
        wrong = np.convolve(wrong, [1 - error, error])
    return wrong[2 * np.arange(voters + 1) >= voters].sum()


def voters_needed(error, target):
    def first_from(voters):
        return voters if majority_error(voters, error) <= target else first_from(voters + 2)

    return first_from(1)
