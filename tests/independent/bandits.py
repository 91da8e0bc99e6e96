import numpy as np


def ucb_scores(totals, counts, c):
    counts = np.array(counts)
    with np.errstate(all="ignore"):
        bounds = np.array(totals) / counts + c * np.sqrt(np.log(counts.sum())) / np.sqrt(counts)
    return list(np.where(counts == 0, np.inf, bounds))


def regret(true_means, pulled):
    return [
        t * max(true_means) - sum(true_means[arm] for arm in pulled[:t])
        for t in range(1, len(pulled) + 1)
    ]


def run_epsilon_greedy(pull, arms, epsilon, draws):
    pulled = list(range(arms))
    means = np.array([pull(arm) for arm in pulled], dtype=float)
    for coin, pick in draws:
        arm = int(pick * arms) if coin < epsilon else means.argmax()
        pulled.append(arm)
        means[arm] += (pull(arm) - means[arm]) / pulled.count(arm)
    return pulled


def run_ucb(pull, arms, rounds, c):
    pulled, rewards = [], [[] for _ in range(arms)]
    while len(pulled) < rounds:
        arm = np.argmax(ucb_scores([sum(r) for r in rewards], [len(r) for r in rewards], c))
        pulled.append(arm)
        rewards[arm].append(pull(arm))
    return pulled
