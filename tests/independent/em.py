import math


def shares(terms):
    return [term / sum(terms) for term in terms]


def coin_e_step(heads, tosses, weights, biases):
    coins = list(zip(weights, biases, strict=True))
    return [
        shares([w * math.comb(tosses, h) * b**h * (1 - b) ** (tosses - h) for w, b in coins])
        for h in heads
    ]


def average(values, weights):
    return sum(v * w for v, w in zip(values, weights, strict=True)) / sum(weights)


def coin_m_step(heads, tosses, responsibilities):
    columns = list(zip(*responsibilities, strict=True))
    return shares([sum(c) for c in columns]), [average(heads, c) / tosses for c in columns]


def log_terms(point, weights, means, variances):
    return [
        math.log(w / math.sqrt(math.tau * v)) - (point - m) ** 2 / v / 2
        for w, m, v in zip(weights, means, variances, strict=True)
    ]


def log_sum(terms):
    if len(terms) == 1:
        return terms[0]
    low, high = sorted([terms[0], log_sum(terms[1:])])
    return high + math.log1p(math.exp(low - high))


def gaussian_e_step(x, weights, means, variances):
    rows = [log_terms(point, weights, means, variances) for point in x]
    return [[math.exp(term - log_sum(row)) for term in row] for row in rows]


def gaussian_m_step(x, responsibilities):
    columns = list(zip(*responsibilities, strict=True))
    means = [average(x, c) for c in columns]
    squares = [average([point**2 for point in x], c) for c in columns]
    variances = [max(0.001, s - m * m) for s, m in zip(squares, means, strict=True)]
    return shares([sum(c) for c in columns]), means, variances


def log_likelihood(x, weights, means, variances):
    return math.fsum(log_sum(log_terms(point, weights, means, variances)) for point in x)


def fit(x, weights, means, variances, iterations):
    if iterations == 0:
        return weights, means, variances
    better = gaussian_m_step(x, gaussian_e_step(x, weights, means, variances))
    return fit(x, *better, iterations - 1)
