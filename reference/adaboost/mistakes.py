import numpy as np

from grader.testing import mistake
from reference.adaboost import solution
from reference.adaboost.solution import Array, Labels, Model, Stump


@mistake("weighted_error")
def ignored_the_weights(weights: Array, y: Labels, predictions: Labels) -> float:
    """You return the share of samples that are wrong. Here some samples count more than others."""
    return float(np.mean(predictions != y))


@mistake("classifier_weight")
def left_out_the_half(error: float) -> float:
    """Your α is twice the course's. Check the factor in front of the logarithm."""
    return 2 * solution.classifier_weight(error)


@mistake("classifier_weight")
def turned_the_ratio_upside_down(error: float) -> float:
    """Your α has the wrong sign. A stump with a small error should have a large say."""
    return -solution.classifier_weight(error)


@mistake("update_weights")
def forgot_to_normalise(weights: Array, y: Labels, predictions: Labels, alpha: float) -> Array:
    """Your new weights are in the right proportions, but they do not sum to 1."""
    return weights * np.exp(-alpha * y * predictions)


@mistake("update_weights")
def boosted_the_right_samples(
    weights: Array, y: Labels, predictions: Labels, alpha: float
) -> Array:
    """Your weights grow on the samples that the stump got right. Check the exponent's sign."""
    return solution.update_weights(weights, y, predictions, -alpha)


@mistake("stumps")
def tried_only_one_sign(X: Array) -> list[Stump]:
    """All your stumps predict +1 below the threshold. The best one may face the other way."""
    return solution.stumps(X)[::2]


@mistake("thresholds")
def put_thresholds_on_the_values(column: Array) -> Array:
    """Your threshold is not midway between two neighbouring distinct values of its feature."""
    return np.unique(column)[1:]


@mistake("fit")
def always_updated_the_first_weights(X: Array, y: Labels, rounds: int) -> Model:
    """Each round of yours updates the starting weights, so it forgets the rounds before it."""
    first = weights = np.full(len(y), 1 / len(y))
    model = []
    for _ in range(rounds):
        stump = solution.best_stump(X, y, weights)
        votes = solution.vote(stump, X)
        alpha = solution.classifier_weight(solution.weighted_error(weights, y, votes))
        weights = solution.update_weights(first, y, votes, alpha)
        model.append((alpha, stump))
    return model


@mistake("predict")
def gave_every_stump_an_equal_vote(model: Model, X: Array) -> Labels:
    """Your stumps all have the same say. It is the samples that start equal, not the stumps."""
    return solution.predict([(1.0, stump) for _, stump in model], X)
