import math


def as_lists(layers):
    return [([list(row) for row in weights], list(bias)) for weights, bias in layers]


def activations(layers, example):
    seen = [list(example)]
    for depth, (weights, bias) in enumerate(layers):
        outputs = []
        for j in range(len(bias)):
            z = bias[j]
            for i in range(len(weights)):
                z += seen[-1][i] * weights[i][j]
            outputs.append(z if depth == len(layers) - 1 else math.tanh(z))
        seen.append(outputs)
    return seen


def log_softmax(row):
    top = max(row)
    total = math.log(sum(math.exp(z - top) for z in row))
    return [z - top - total for z in row]


def forward(layers, x):
    return [activations(layers, example)[-1] for example in x]


def cross_entropy(logits, labels):
    return -sum(log_softmax(logits[i])[labels[i]] for i in range(len(labels))) / len(labels)


def gradients(layers, x, labels):
    slopes = [([[0.0] * len(bias) for _ in weights], [0.0] * len(bias)) for weights, bias in layers]
    for example, label in zip(x, labels, strict=True):
        seen = activations(layers, example)
        delta = [math.exp(value) / len(x) for value in log_softmax(seen[-1])]
        delta[label] -= 1 / len(x)
        for depth in reversed(range(len(layers))):
            earlier = []
            for i, a in enumerate(seen[depth]):
                total = 0.0
                for j in range(len(delta)):
                    slopes[depth][0][i][j] += a * delta[j]
                    total += layers[depth][0][i][j] * delta[j]
                earlier.append(total * (1 - a * a))
            for j in range(len(delta)):
                slopes[depth][1][j] += delta[j]
            delta = earlier
    return slopes


def train(layers, x, labels, rate, steps):
    layers = as_lists(layers)
    for _ in range(steps):
        for depth, (weight_slopes, bias_slopes) in enumerate(gradients(layers, x, labels)):
            weights, bias = layers[depth]
            for j in range(len(bias)):
                bias[j] -= rate * bias_slopes[j]
                for i in range(len(weights)):
                    weights[i][j] -= rate * weight_slopes[i][j]
    return layers
