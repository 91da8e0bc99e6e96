import numpy as np

from grader.testing import mistake
from reference.backprop import solution
from reference.backprop.solution import Array, Labels, Layer


@mistake("forward")
def squashed_the_logits(layers: list[Layer], x: Array) -> Array:
    """Your logits all lie between −1 and 1. Which layer has no tanh?"""
    return np.tanh(solution.forward(layers, x))


@mistake("cross_entropy")
def summed_the_losses(logits: Array, labels: Labels) -> float:
    """Your loss grows with the number of examples. It should be their mean."""
    return solution.cross_entropy(logits, labels) * len(labels)


@mistake("cross_entropy")
def took_the_log_of_a_vanished_probability(logits: Array, labels: Labels) -> float:
    """With large logits a probability rounds to 0 and your loss is infinite. Stay in log space."""
    with np.errstate(all="ignore"):
        chances = np.exp(solution.log_softmax(logits))
        return -float(np.log(chances[np.arange(len(labels)), labels]).mean())


@mistake("gradients")
def forgot_to_average_the_gradient(layers: list[Layer], x: Array, labels: Labels) -> list[Layer]:
    """Your gradients are too large by the number of examples. The loss is a mean."""
    return [(len(x) * w, len(x) * b) for w, b in solution.gradients(layers, x, labels)]


@mistake("gradients")
def nudged_each_weight(layers: list[Layer], x: Array, labels: Labels) -> list[Layer]:
    """Your tiny slopes come out as 0. Nudging a weight, or rounding, loses them."""
    layers = [(weights.copy(), bias.copy()) for weights, bias in layers]
    before, nudge = solution.cross_entropy(solution.forward(layers, x), labels), 1e-7

    def estimate(parameters: Array) -> Array:
        slopes = np.zeros_like(parameters)
        for place, value in np.ndenumerate(parameters):
            parameters[place] = value + nudge
            after = solution.cross_entropy(solution.forward(layers, x), labels)
            parameters[place] = value
            slopes[place] = (after - before) / nudge
        return slopes

    return [(estimate(weights), estimate(bias)) for weights, bias in layers]


@mistake("slope")
def left_out_the_slope_of_tanh(activation: Array) -> Array:
    """Your δ passes back through tanh unchanged. What does the chain rule multiply it by?"""
    return np.ones_like(activation)


@mistake("slope")
def applied_tanh_twice(activation: Array) -> Array:
    """You take tanh's slope at its own output. The stored activation is already tanh(z)."""
    return solution.slope(np.tanh(activation))


@mistake("train")
def climbed_the_gradient(
    layers: list[Layer], x: Array, labels: Labels, rate: float, steps: int
) -> list[Layer]:
    """Your steps go uphill. Which way does a gradient point?"""
    return solution.train(layers, x, labels, -rate, steps)


@mistake("train")
def always_took_one_step(
    layers: list[Layer], x: Array, labels: Labels, rate: float, steps: int
) -> list[Layer]:
    """You take a step even when you are asked for none."""
    return solution.train(layers, x, labels, rate, max(steps, 1))


@mistake("gradients")
def treated_the_only_layer_as_hidden(layers: list[Layer], x: Array, labels: Labels) -> list[Layer]:
    """With a single layer, you apply tanh to the logits. The first layer can also be the last."""
    if len(layers) > 1:
        return solution.gradients(layers, x, labels)
    classes = len(layers[0][1])
    return solution.gradients([*layers, (np.eye(classes), np.zeros(classes))], x, labels)[:1]
