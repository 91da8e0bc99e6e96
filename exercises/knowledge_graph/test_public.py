from itertools import permutations
from string import ascii_lowercase

import numpy as np

from exercises.shared.case_grid import draw_grid
from grader.testing import part

PEOPLE = [
    ("ann", "lived_in", "paris"),
    ("ann", "lived_in", "rome"),
    ("bob", "lived_in", "rome"),
    ("paris", "city_in", "france"),
    ("rome", "city_in", "italy"),
    ("ann", "citizen_of", "france"),
]
FORWARDS, BACKWARDS = [("r", "s"), ("r", "r")], [("~r", "s"), ("r", "~r")]
SMALL = {"size": 4, "edges": 6}
# Graphs, each with the heads whose tails under r are to be predicted.
CONTESTS = [
    ("a s b, b s c, b s d, c r a, c r d, e s d", "d"),
    ("a r c, a s c, a t b, a t c, b r c, b s a, c t b", "a"),
    ("a r b, a r c, a s c, b s a, c r a, c s a, c s b", "b"),
    ("a r c, a r d, a s c, a s d, c s a, c s b, d s c", "d"),
    ("a r b, a s b, b r a, b s c, b s d, c s b, d s a, d s c", "bc"),
    ("a t d, b r d, b t c, c t a, d r b, d r c, d t b, d t c", "c"),
    ("a s b, b s c, c s a, c s e, e r a, e r b, e s a, e s c", "b"),
]
UNEXPECTED_WINNERS = [
    ("a r c, b s a, b s c, c s a", "a"),
    ("a r b, c s b, d s a, d s b", "b"),
    ("b r c, b s a, c s a, c s b", "c"),
    ("a t c, b r c, b t a, c t a", "b"),
    ("a s b, b t a, d r a, d s b", "d"),
    ("b s d, c r b, c s d, d s b", "c"),
]


def entity_names(size):
    """Two letters each, since a real name is longer than one."""
    return [letter * 2 for letter in ascii_lowercase[:size]]


def graph(rng, size, edges, relations="rs"):
    pairs = list(permutations(entity_names(size), 2))
    chosen = rng.permutation(len(pairs) * len(relations))[:edges]
    return [
        (pairs[i % len(pairs)][0], relations[i // len(pairs)], pairs[i % len(pairs)][1])
        for i in chosen
    ]


def journey(rng, reference, path, size, edges, lost=False):
    """Two ways meet at one end, and the path passes an entity at which it does not end.

    Some walkers are lost if `lost`, and otherwise none is.
    """
    while True:
        triples = graph(rng, size, edges)
        for start in entity_names(size):
            ends = reference.walk(triples, start, path)
            if len(set(ends.values())) > 1 and (sum(ends.values()) < 0.999) == lost:
                before = reference.follow(triples, start, path[:-1])
                ways = sum(len(reference.follow(triples, each, path[-1:])) for each in before)
                if ways > len(ends) and before - ends.keys():
                    return triples, start, path


def fork(rng, ways):
    """Of several first steps, only one leads on."""
    start, end, *middles = rng.permutation(entity_names(ways + 2)).tolist()
    return [*((start, "r", each) for each in middles), (middles[0], "s", end)], start, ("r", "s")


def dead_end(rng, path):
    a, b, c = rng.permutation(entity_names(5))[:3].tolist()
    return [(a, "r", b), (c, "s", b)], a, path


def search(rng, reference, steps, size=3, edges=5, corner=None):
    """Every entity can move on, every action has some worth, and each step of the plan adds some.

    With the `corner` "worthless", an action is worth 0. With "dead end", an entity cannot move on.
    """
    start, target, *others = rng.permutation(entity_names(size)).tolist()
    gamma = float(rng.choice([0.5, 0.8, 0.9]))
    while True:
        triples = graph(rng, size, edges)
        if {head for head, _, _ in triples} != {start, target, *others}:
            continue
        if corner == "worthless":
            triples.append((start, "t", others[0]))
        if corner == "dead end":
            triples.append((start, next(r for h, r, _ in triples if h == start), "zz"))
        values = [
            reference.action_values(triples, start, target, gamma, n)
            for n in (steps, steps + 1, max(steps - 1, 1))
        ]
        is_telling = values[0] != values[1] and (steps == 1 or values[0] != values[2])
        if is_telling and all(values[0].values()) == (corner != "worthless"):
            return triples, start, target, gamma, steps


def ranking(rng, known=("far",), head="far", size=5, dimensions=2):
    """Each of `known`, and the head, is "near" or "far" beside the tail. "tail" is the tail."""
    while True:
        entities = rng.integers(-6, 7, (size, dimensions)).astype(float)
        relation, start = rng.integers(-6, 7, dimensions).astype(float), int(rng.integers(size))
        squares = ((entities[start] + relation - entities) ** 2).sum(axis=1)
        order, place = np.argsort(squares).tolist(), int(rng.integers(size))
        sides = {"near": order[:place], "tail": [order[place]], "far": order[place + 1 :]}
        if len(set(squares)) < size or start not in sides[head]:
            continue
        sides[head].remove(start)
        if all(len(sides[side]) >= known.count(side) for side in sides):
            others = [sides[side].pop(rng.integers(len(sides[side]))) for side in known]
            return entities, relation, start, order[place], others


def learning(rng, reference, size, edges, relations="rs"):
    """Several triples are known, and paths of both directions have a weight."""
    while True:
        triples = graph(rng, size, edges, relations)
        if sum(relation == "r" for _, relation, _ in triples) > 1:
            weights = reference.path_weights(triples, "r")
            if forward_paths(weights) and backward_paths(weights):
                return triples, "r"


def predictions(contests):
    return [
        ([tuple(triple.split()) for triple in text.split(",")], "r", list(heads))
        for text, heads in contests
    ]


def without_zeros(chances):
    return {key: value for key, value in chances.items() if value != 0}


def forward_paths(weights):
    return {path: w for path, w in without_zeros(weights).items() if "~" not in "".join(path)}


def backward_paths(weights):
    return {path: w for path, w in without_zeros(weights).items() if "~" in "".join(path)}


@part("follow")
def test_forward_paths(solution, reference, draw):
    """Only the entities at the end of the whole path count."""
    cases = draw_grid(draw, journey, 2, reference=reference, path=FORWARDS, **SMALL)
    solution.follow.agrees_on(cases)


@part("follow")
def test_backward_paths(solution, reference, draw):
    """A step with ~ goes from tail to head, and may return to the start."""
    cases = draw_grid(draw, journey, 2, reference=reference, path=BACKWARDS, **SMALL)
    solution.follow.agrees_on(cases)


@part("follow")
def test_ann_to_countries(solution):
    """From ann, the path (lived_in, city_in) reaches france and italy."""
    assert solution.follow(PEOPLE, "ann", ("lived_in", "city_in")) == {"france", "italy"}


@part("follow", corner="dead ends")
def test_dead_end(solution, draw):
    """A path that cannot be completed reaches nothing."""
    solution.follow.agrees_on(draw_grid(draw, dead_end, 2, path=[("s",), ("r", "s")]))


@part("follow", corner=True)
def test_empty_path(solution, draw):
    """The empty path ends at the start."""
    solution.follow.agrees_on(draw(dead_end, 4, path=()))


@part("walk")
def test_shares(solution, reference, draw):
    """Each step divides a probability equally, and the parts that reach one entity add up."""
    cases = draw_grid(draw, journey, 1, reference=reference, path=FORWARDS + BACKWARDS, **SMALL)
    solution.walk.agrees_on(cases, view=without_zeros)


@part("walk")
def test_ann_walks(solution):
    """From ann, a walk along (lived_in, city_in) ends in each country with probability ½."""
    ends = without_zeros(solution.walk(PEOPLE, "ann", ("lived_in", "city_in")))
    assert ends == {"france": 0.5, "italy": 0.5}


@part("walk", corner="dead ends")
def test_lost_walkers(solution, draw):
    """A walk that cannot take a step fails, and its probability goes to no entity."""
    cases = draw_grid(draw, fork, 1, ways=[2, 3, 4])
    solution.walk.agrees_on(cases, view=without_zeros)


@part("action_values")
def test_last_step(solution, reference, draw):
    """With one step left, a relation's Q is its probability of reaching the target."""
    solution.action_values.agrees_on(draw(search, 3, reference=reference, steps=1))


@part("action_values")
def test_planning(solution, reference, draw):
    """With more steps, each tail contributes the discounted Q of its own best relation."""
    cases = draw_grid(draw, search, 3, reference=reference, steps=[2, 3, 5], edges=7)
    solution.action_values.agrees_on(cases)


@part("action_values")
def test_from_ann_to_france(solution):
    """The handout's two relations have Q = 1 and Q = 0.45."""
    # An entity with no relations has a test of its own.
    borders = [("france", "borders", "italy"), ("italy", "borders", "france")]
    values = solution.action_values(PEOPLE + borders, "ann", "france", 0.9, 2)
    assert values == {"citizen_of": 1, "lived_in": 0.45}


@part("action_values", corner=True)
def test_worthless_action(solution, reference, draw):
    """A relation whose Q is 0 is still listed."""
    cases = draw(search, 3, reference=reference, steps=1, corner="worthless")
    solution.action_values.agrees_on(cases)


@part("action_values", corner="dead ends")
def test_no_way_on(solution, reference, draw):
    """An entity with no relations has the value 0."""
    cases = draw(search, 3, reference=reference, steps=2, corner="dead end")
    solution.action_values.agrees_on(cases)


@part("transe_rank")
def test_ranks(solution, draw):
    """The rank is 1 more than the number of entities nearer to head + relation."""
    on_a_line = np.array([[0.0], [4], [6], [20]]), np.array([4.0]), 0, 2, [3]
    solution.transe_rank.agrees_on([on_a_line, *draw(ranking, 8)])


@part("transe_rank")
def test_filtered_ranks(solution, draw):
    """Other correct tails are not candidates."""
    solution.transe_rank.agrees_on(draw(ranking, 6, known=("near",), size=6))


@part("transe_rank", corner=True)
def test_tail_is_known(solution, draw):
    """The tail is ranked even when it is among the known ones."""
    solution.transe_rank.agrees_on(draw(ranking, 3, known=("tail", "far")))


@part("transe_rank", corner=True)
def test_none_is_known(solution, draw):
    """With no known tails, every entity is a candidate."""
    solution.transe_rank.agrees_on(draw(ranking, 3, known=()))


@part("transe_rank", convention="head competes")
def test_head_competes(solution, draw):
    """The head is a candidate like any other entity."""
    solution.transe_rank.agrees_on(draw(ranking, 6, head="near"))


@part("path_weights")
def test_weights(solution, reference, draw):
    """A weight is a mean over the known triples, for each path that avoids their relation."""
    cases = draw_grid(draw, learning, 3, reference=reference, size=[3, 4], edges=7)
    solution.path_weights.agrees_on(cases, view=without_zeros)


@part("path_weights")
def test_worked_weights(solution):
    """For citizen_of, only the path (lived_in, city_in) has a weight, which is ½."""
    weights = without_zeros(solution.path_weights(PEOPLE, "citizen_of"))
    assert weights == {("lived_in", "city_in"): 0.5}


@part("predict_tails")
def test_best_tails(solution):
    """The best tail has the largest sum, over all paths, of weight times probability."""
    solution.predict_tails.agrees_on(predictions(CONTESTS))


@part("predict_tails")
def test_bob_is_italian(solution):
    """The handout's graph predicts that bob is a citizen of italy."""
    assert solution.predict_tails(PEOPLE, "citizen_of", ["bob"]) == ["italy"]


@part("predict_tails", convention="head competes")
def test_every_entity_competes(solution):
    """The best tail can be one that is already known, or the head itself."""
    solution.predict_tails.agrees_on(predictions(UNEXPECTED_WINNERS))
