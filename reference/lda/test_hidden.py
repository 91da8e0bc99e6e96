from exercises.lda.test_public import classes, direction, ridged, split
from exercises.shared.learning import accuracy
from grader.testing import part


def learnable(rng, reference):
    while True:
        *arguments, truth = split(rng, reference, count=5, d=8, size=40, new=40, apart=3.0)
        if accuracy(reference.classify(*arguments), truth) > 0.95:
            return *arguments, truth


@part("within_scatter")
def test_fresh_within(solution, draw):
    """Fresh classes, some with a single row."""
    cases = draw(classes, 3, size=6) + draw(classes, 3, count=4, d=3, size=1)
    solution.within_scatter.agrees_on(cases, abs=1e-3)


@part("between_scatter")
def test_fresh_between(solution, draw):
    """Fresh classes, some with a single row."""
    cases = draw(classes, 3, size=6) + draw(classes, 3, count=4, d=3, size=1)
    solution.between_scatter.agrees_on(cases, abs=1e-3)


@part("fisher_direction")
def test_fresh_direction(solution, reference, draw):
    """Fresh pairs of classes, some with a singular scatter matrix."""
    cases = draw(ridged, 4, reference=reference, d=3, size=8)
    cases += draw(ridged, 3, reference=reference, singular=True, d=6)
    solution.fisher_direction.agrees_on(cases, view=direction, abs=1e-3)


@part("fisher_directions")
def test_fresh_directions(solution, reference, draw):
    """Four fresh classes, some with a singular scatter matrix."""
    cases = draw(ridged, 4, reference=reference, k=3, count=4, d=4, size=6)
    cases += draw(ridged, 3, reference=reference, k=2, count=4, singular=True, d=5)
    solution.fisher_directions.agrees_on(cases, view=direction, abs=1e-3)


@part("classify")
def test_overlapping_classes(solution, reference, draw):
    """New rows of overlapping classes, with a small and a large ridge."""
    cases = draw(split, 6, reference=reference, new=40)
    cases += draw(split, 3, reference=reference, count=4, d=4, new=30, apart=0.8, ridge=5.0)
    solution.classify.agrees_on([case[:-1] for case in cases])


@part("classify")
def test_held_out_rows(solution, reference, draw):
    """With five classes and eight features, over 90% of new rows are right."""
    for *arguments, truth in draw(learnable, 1, reference=reference):
        assert accuracy(solution.classify(*arguments), truth) > 0.9
