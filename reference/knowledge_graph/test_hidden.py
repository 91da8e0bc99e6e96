import numpy as np

from exercises.knowledge_graph.test_public import (
    CONTESTS,
    UNEXPECTED_WINNERS,
    backward_paths,
    dead_end,
    entity_names,
    forward_paths,
    journey,
    learning,
    predictions,
    ranking,
    search,
    without_zeros,
)
from exercises.shared.case_grid import draw_grid
from grader.testing import part

FORWARDS = [("r", "s"), ("s", "s", "r"), ("r", "s", "r", "s")]
BACKWARDS = [("~r", "s"), ("r", "~r"), ("s", "~r", "~s")]
EMBEDDINGS = {"size": 12, "dimensions": 5}


def journeys(draw, reference, paths, lost=False):
    return draw_grid(draw, journey, 2, reference=reference, path=paths, size=6, edges=18, lost=lost)


def lessons(draw, reference):
    return draw(learning, 3, reference=reference, size=6, edges=22, relations="rst")


def contest(rng, reference, size, edges, winner="new"):
    """The heads that have a clear best tail: a "new" one, a "known" one, or their "own" name."""
    names = entity_names(size)
    while True:
        triples, _ = learning(rng, reference, size, edges, "rst")
        links = {step: np.zeros((size, size)) for step in ["r", "s", "t", "~r", "~s", "~t"]}
        for head, relation, tail in triples:
            h, t = names.index(head), names.index(tail)
            links[relation][h, t] = links["~" + relation][t, h] = 1
        moves = {step: m / m.sum(axis=1, keepdims=True).clip(1) for step, m in links.items()}
        weights, heads = reference.path_weights(triples, "r"), []
        scores = sum(weight * moves[a] @ moves[b] for (a, b), weight in weights.items())
        for h in rng.permutation(size):
            *_, second, best = scores[h].argsort()
            kind = "own" if best == h else "known" if links["r"][h, best] else "new"
            if kind == winner and scores[h, best] - scores[h, second] > 1e-3:
                heads.append(names[h])
        if heads:
            return triples, "r", heads


def census(rng, people=16):
    """Three paths lead from each person to a country. One mostly gives their citizenship."""
    links = rng.permutation(["born_in", "works_in", "visited"]).tolist()
    countries = rng.permutation(np.arange(12) % 6)
    triples = [(f"country{c}", "contains", f"city{city}") for city, c in enumerate(countries)]
    withheld = []
    for person in range(people):
        name, cities = f"p{person}", rng.integers(12, size=3)
        if person % 4:
            # Known citizens seldom match a decoy, so two decoys never outweigh the true path.
            decoys = np.flatnonzero(countries != countries[cities[0]])
            cities[1:] = rng.choice(decoys, size=2)
            source = cities[{1: 1, 2: 2}.get(person % 16, 0)]
            triples.append((name, "citizen_of", f"country{countries[source]}"))
        else:
            withheld.append(name)
        triples += [(name, link, f"city{city}") for link, city in zip(links, cities, strict=True)]
    return sorted(triples), "citizen_of", withheld


@part("follow")
def test_forward_paths(solution, reference, draw):
    """Only the entities at the end of the whole path count."""
    solution.follow.agrees_on(journeys(draw, reference, FORWARDS))


@part("follow")
def test_backward_paths(solution, reference, draw):
    """A step with ~ goes from tail to head, and may return to the start."""
    solution.follow.agrees_on(journeys(draw, reference, BACKWARDS))


@part("follow", corner="dead ends")
def test_dead_end(solution, draw):
    """A path that cannot be completed reaches nothing."""
    paths = [("s",), ("r", "s"), ("s", "r"), ("t",)]
    solution.follow.agrees_on(draw_grid(draw, dead_end, 1, path=paths))


@part("follow", corner=True)
def test_empty_path(solution, draw):
    """The empty path ends at the start."""
    solution.follow.agrees_on(draw(dead_end, 2, path=()))


@part("walk")
def test_shares(solution, reference, draw):
    """Each step divides a probability equally, and the parts that reach one entity add up."""
    solution.walk.agrees_on(journeys(draw, reference, FORWARDS), view=without_zeros)


@part("walk")
def test_backward_shares(solution, reference, draw):
    """A step with ~ divides a probability equally among the heads."""
    solution.walk.agrees_on(journeys(draw, reference, BACKWARDS), view=without_zeros)


@part("walk", corner="dead ends")
def test_lost_walkers(solution, reference, draw):
    """A walk that cannot take a step fails, and its probability goes to no entity."""
    solution.walk.agrees_on(journeys(draw, reference, FORWARDS, lost=True), view=without_zeros)


@part("action_values")
def test_last_step(solution, reference, draw):
    """With one step left, a relation's Q is its probability of reaching the target."""
    cases = draw(search, 8, reference=reference, steps=1, size=5, edges=20)
    # Only other entities have the relation s.
    triples = [("a", "r", "b"), ("a", "r", "c"), ("b", "s", "c"), ("c", "s", "a")]
    solution.action_values.agrees_on([*cases, (triples, "a", "c", 0.9, 1)])


@part("action_values")
def test_planning(solution, reference, draw):
    """With more steps, each tail contributes the discounted Q of its own best relation."""
    cases = draw_grid(draw, search, 3, reference=reference, steps=[2, 3, 4, 5], size=6, edges=18)
    solution.action_values.agrees_on(cases)


@part("action_values", corner=True)
def test_worthless_action(solution, reference, draw):
    """A relation whose Q is 0 is still listed."""
    cases = draw(search, 6, reference=reference, steps=1, size=5, edges=20, corner="worthless")
    solution.action_values.agrees_on(cases)


@part("action_values", corner="dead ends")
def test_no_way_on(solution, reference, draw):
    """An entity with no relations has the value 0."""
    options = {"reference": reference, "size": 6, "edges": 18, "corner": "dead end"}
    solution.action_values.agrees_on(draw_grid(draw, search, 3, steps=[2, 4, 5], **options))


@part("transe_rank")
def test_ranks(solution, draw):
    """The rank is 1 more than the number of entities nearer to head + relation."""
    solution.transe_rank.agrees_on(draw(ranking, 24, **EMBEDDINGS))


@part("transe_rank")
def test_filtered_ranks(solution, draw):
    """Other correct tails are not candidates."""
    solution.transe_rank.agrees_on(draw(ranking, 16, known=("near", "far", "near"), **EMBEDDINGS))


@part("transe_rank", corner=True)
def test_tail_is_known(solution, draw):
    """The tail is ranked even when it is among the known ones."""
    solution.transe_rank.agrees_on(draw(ranking, 8, known=("tail", "far"), **EMBEDDINGS))


@part("transe_rank", corner=True)
def test_none_is_known(solution, draw):
    """With no known tails, every entity is a candidate."""
    solution.transe_rank.agrees_on(draw(ranking, 8, known=(), **EMBEDDINGS))


@part("transe_rank", convention="head competes")
def test_head_competes(solution, draw):
    """The head is a candidate like any other entity."""
    solution.transe_rank.agrees_on(draw(ranking, 8, head="near", **EMBEDDINGS))


@part("path_weights")
def test_forward_weights(solution, reference, draw):
    """A weight is a mean over the known triples, for each path that avoids their relation."""
    solution.path_weights.agrees_on(lessons(draw, reference), view=forward_paths)


@part("path_weights")
def test_backward_weights(solution, reference, draw):
    """Paths with backward steps have their weights too."""
    solution.path_weights.agrees_on(lessons(draw, reference), view=backward_paths)


@part("predict_tails")
def test_best_tails(solution, reference, draw):
    """The best tail has the largest sum, over all paths, of weight times probability."""
    cases = draw(contest, 4, reference=reference, size=10, edges=40)
    solution.predict_tails.agrees_on(cases + draw(census, 1) + predictions(CONTESTS))


@part("predict_tails", convention="head competes")
def test_every_entity_competes(solution, reference, draw):
    """The best tail can be one that is already known, or the head itself."""
    cases = draw(contest, 2, reference=reference, size=6, edges=16, winner="known")
    solution.predict_tails.agrees_on(cases + predictions(UNEXPECTED_WINNERS))
