from exercises.linear_classifier.test_public import descent, mixed_units, model_and_data, scores
from exercises.shared.learning import accuracy
from grader.testing import part


def learnable(rng, reference):
    while True:
        *arguments, truth = mixed_units(rng, reference, n=200, d=6, new=200, steps=100)
        if accuracy(reference.classify(*arguments), truth) > 0.95:
            return *arguments, truth


@part("sigmoid")
def test_fresh_scores(solution, draw):
    """Fresh scores, small and huge."""
    cases = draw(scores, 6)
    solution.sigmoid.agrees_on(cases + [(z * 330,) for (z,) in cases])


@part("logistic_loss")
def test_fresh_losses(solution, draw):
    """Fresh models."""
    solution.logistic_loss.agrees_on(draw(model_and_data, 6, n=12), abs=1e-5)


@part("logistic_loss")
def test_confident_mistakes(solution, draw):
    """Fresh models with scores in the hundreds."""
    solution.logistic_loss.agrees_on(draw(model_and_data, 6, n=20, boldness=55), abs=1e-4)


@part("gradient")
def test_fresh_gradients(solution, draw):
    """Fresh models with up to five features."""
    cases = draw(model_and_data, 4, n=12, d=5) + draw(model_and_data, 2, n=3, d=3)
    solution.gradient.agrees_on(cases, abs=1e-5)


@part("fit")
def test_fresh_descents(solution, draw):
    """Fresh descents of up to 30 steps."""
    solution.fit.agrees_on(draw(descent, 5, n=20, d=3, longest=30), abs=1e-4)


@part("classify")
def test_fresh_units(solution, reference, draw):
    """Fresh features of very different sizes."""
    cases = draw(mixed_units, 6, reference=reference, n=12, new=80, apart=1.0)
    solution.classify.agrees_on([case[:-1] for case in cases])


@part("classify")
def test_held_out_rows(solution, reference, draw):
    """Trained on 200 rows, the classifier gets over 90% of new rows right."""
    for *arguments, truth in draw(learnable, 2, reference=reference):
        assert accuracy(solution.classify(*arguments), truth) > 0.9
