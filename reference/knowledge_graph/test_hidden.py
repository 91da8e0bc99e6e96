from exercises.knowledge_graph.test_public import (
    NONE_TO_FILTER,
    census,
    check_predictions,
    graph,
    journey,
    learning,
    ranking,
    search,
    without_zeros,
)
from grader.testing import part


def close_contest(rng, reference):
    """Heads whose best tail depends on weights and chances both, and wins clearly."""
    while True:
        triples = graph(rng, 10)
        if not any(relation == "r" for _, relation, _ in triples):
            continue
        weights = reference.path_weights(triples, "r")
        heads = []
        for head in ["e0", "e1", "e2", "e3"]:
            walks = {path: reference.walk(triples, head, path) for path in weights}
            *_, second, best = sorted(
                sum(weights[path] * ends.get(f"e{tail}", 0) for path, ends in walks.items())
                for tail in range(10)
            )
            if best - second > 1e-3:
                heads.append(head)
        if heads:
            return triples, "r", heads


@part("follow")
def test_fresh_paths(solution, draw):
    """Paths through fresh graphs."""
    solution.follow.agrees_on(draw(journey, 20, size=10), view=sorted)


@part("walk")
def test_fresh_walks(solution, draw):
    """Random walks through fresh graphs."""
    solution.walk.agrees_on(draw(journey, 30, size=8), view=without_zeros)


@part("action_values")
def test_fresh_searches(solution, draw):
    """Path search in fresh graphs."""
    solution.action_values.agrees_on(draw(search, 20, size=8))


@part("transe_rank")
def test_fresh_ranks(solution, draw):
    """Fresh embeddings of 30 entities. Then no other right tail."""
    solution.transe_rank.agrees_on(draw(ranking, 12, size=30, dimensions=6))
    solution.transe_rank.agrees_on(NONE_TO_FILTER)


@part("predict_tails")
def test_fresh_rankings(solution, reference, draw):
    """Path weights and best tails in fresh graphs."""
    solution.path_weights.agrees_on(draw(learning, 4, size=8), view=without_zeros)
    solution.predict_tails.agrees_on(draw(close_contest, 4, reference=reference))


@part("predict_tails")
def test_withheld_citizenships(solution, draw):
    """The withheld facts of a fresh graph of 80 people."""
    check_predictions(solution, draw(census, 1, people=80))
