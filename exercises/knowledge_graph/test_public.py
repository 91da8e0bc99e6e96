import numpy as np

from grader.testing import part

PEOPLE = [
    ("ann", "lived_in", "paris"),
    ("ann", "lived_in", "rome"),
    ("bob", "lived_in", "rome"),
    ("paris", "city_in", "france"),
    ("rome", "city_in", "italy"),
    ("ann", "citizen_of", "france"),
]
NONE_TO_FILTER = [
    (np.array([[0.0, 0], [1, 0], [3, 0]]), np.array([0.8, 0]), 0, 2, known) for known in ([], [2])
]


def graph(rng, size):
    edges = rng.integers([size, 3, size], size=(size * 4, 3))
    return sorted({(f"e{head}", "rst"[relation], f"e{tail}") for head, relation, tail in edges})


def journey(rng, size=4):
    triples = graph(rng, size)
    path = tuple(rng.choice(["r", "s", "t", "~r", "~s"], size=rng.integers(2, 4)).tolist())
    return triples, triples[rng.integers(len(triples))][0], path


def search(rng, size=4):
    start, target = (f"e{number}" for number in rng.permutation(size)[:2])
    gamma = round(rng.uniform(0.5, 0.95), 2)
    dead_end = (start, "rst"[rng.integers(3)], "nowhere")
    return [*graph(rng, size), dead_end], start, target, gamma, int(rng.integers(1, 6))


def ranking(rng, size=6, dimensions=2):
    while True:
        entities = rng.normal(size=(size, dimensions)).round(2)
        relation = rng.normal(size=dimensions).round(2)
        head, tail = rng.integers(size, size=2).tolist()
        gaps = np.diff(np.sort(((entities[head] + relation - entities) ** 2).sum(axis=1)))
        if gaps.min() > 1e-3:
            return entities, relation, head, tail, rng.permutation(size)[: size // 3].tolist()


def learning(rng, size=4):
    triples = graph(rng, size)
    return triples, triples[0][1]


def census(rng, people=16):
    """Three paths lead from each person to a country. One mostly gives their citizenship."""
    links = rng.permutation(["born_in", "works_in", "visited"]).tolist()
    countries = rng.permutation(np.arange(12) % 6)
    triples = [(f"country{c}", "contains", f"city{city}") for city, c in enumerate(countries)]
    withheld = {}
    for person in range(people):
        name, cities = f"p{person}", rng.integers(12, size=3)
        if person % 4:
            # Known citizens seldom match a decoy, so two decoys never outweigh the true path.
            decoys = np.flatnonzero(countries != countries[cities[0]])
            cities[1:] = rng.choice(decoys, size=2)
            source = cities[{1: 1, 2: 2}.get(person % 16, 0)]
            triples.append((name, "citizen_of", f"country{countries[source]}"))
        else:
            withheld[name] = f"country{countries[cities[0]]}"
        triples += [(name, link, f"city{city}") for link, city in zip(links, cities, strict=True)]
    return sorted(triples), withheld


def without_zeros(chances):
    return {key: value for key, value in chances.items() if value != 0}


def check_predictions(solution, censuses):
    for triples, withheld in censuses:
        predicted = solution.predict_tails(triples, "citizen_of", list(withheld))
        assert predicted == list(withheld.values())


PATHS = [
    (PEOPLE, "ann", ("lived_in", "city_in")),
    (PEOPLE, "bob", ("lived_in", "~lived_in")),
    (PEOPLE, "rome", ("~lived_in", "citizen_of")),
    (PEOPLE, "bob", ("citizen_of",)),
    (PEOPLE, "bob", ()),
]


@part("follow")
def test_paths(solution, draw):
    """The handout's paths, a dead end, the empty path and random graphs."""
    solution.follow.agrees_on(PATHS + draw(journey, 5), view=sorted)


@part("walk")
def test_walks(solution, draw):
    """The handout's walks, lost walkers and random graphs."""
    solution.walk.agrees_on(PATHS + draw(journey, 8), view=without_zeros)


@part("action_values")
def test_from_ann_to_france(solution):
    """The handout's actions are worth 1 and 0.45."""
    values = solution.action_values(PEOPLE, "ann", "france", 0.9, 2)
    assert values == {"citizen_of": 1, "lived_in": 0.45}


@part("action_values")
def test_random_searches(solution, draw):
    """Random graphs, discounts and numbers of steps."""
    solution.action_values.agrees_on(draw(search, 8))


@part("transe_rank")
def test_ranks(solution, draw):
    """Random embeddings, with other right tails to leave out. Then no other right tail."""
    solution.transe_rank.agrees_on(draw(ranking, 12))
    solution.transe_rank.agrees_on(NONE_TO_FILTER)


@part("predict_tails")
def test_weights(solution, draw):
    """Path weights on the handout's graph and on random ones."""
    cases = [(PEOPLE, "citizen_of"), *draw(learning, 3)]
    solution.path_weights.agrees_on(cases, view=without_zeros)


@part("predict_tails")
def test_citizenship(solution, draw):
    """Bob is Italian, and withheld citizenships are found."""
    check_predictions(solution, [(PEOPLE, {"bob": "italy"}), *draw(census, 2)])
