import copy
import math

import numpy as np


def layer(inputs, weights, biases):
    return [
        bias + sum(x * weights[i][j] for i, x in enumerate(inputs)) for j, bias in enumerate(biases)
    ]


def forward(network, state):
    hidden = [math.tanh(z) for z in layer(state, network["W1"], network["b1"])]
    return hidden, layer(hidden, network["W2"], network["b2"])


def q_values(network, states):
    return np.array([forward(network, state)[1] for state in states])


def remember(buffer, transition, capacity):
    buffer.append(transition)
    while len(buffer) > capacity:
        del buffer[0]
    return buffer


def sample(buffer, picks):
    return [buffer[i] for i in (np.array(picks) * len(buffer)).astype(int)]


def td_targets(frozen, batch, gamma):
    targets = []
    for _, _, reward, after, done in batch:
        targets.append(reward if done else reward + gamma * max(forward(frozen, after)[1]))
    return np.array(targets)


def gradient_step(network, batch, targets, rate):
    old = copy.deepcopy(network)
    for (state, action, *_), target in zip(batch, targets, strict=True):
        hidden, q = forward(old, state)
        push = rate * (target - q[action]) / len(batch)
        network["b2"][action] += push
        for j, h in enumerate(hidden):
            network["W2"][j][action] += push * h
            back = push * old["W2"][j][action] * (1 - h) * (1 + h)
            network["b1"][j] += back
            for i, x in enumerate(state):
                network["W1"][i][j] += back * x
    return network


def train(step, network, start, draws, epsilon, gamma, rate, capacity, sync):
    buffer, here = [], start
    for count, (coin, pick, picks) in enumerate(draws):
        if count % sync == 0:
            frozen = copy.deepcopy(network)
        q = forward(network, here)[1]
        action = int(pick * len(q)) if coin < epsilon else np.argmax(q)
        there, reward, done = step(here, action)
        remember(buffer, (here, action, reward, there, done), capacity)
        here = start if done else there
        batch = sample(buffer, picks)
        gradient_step(network, batch, td_targets(frozen, batch, gamma), rate)
    return network
