import numpy as np


def discounted_return(rewards, gamma):
    return np.dot(np.array(rewards, dtype=float), gamma ** np.arange(len(rewards)))


def returns_to_go(rewards, gamma):
    return [discounted_return(rewards[t:], gamma) for t in range(len(rewards))]


def best_sequence(sequences, gamma):
    return np.argsort([discounted_return(s, gamma) for s in sequences], kind="stable")[-1]
