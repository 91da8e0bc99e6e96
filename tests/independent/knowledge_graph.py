import math


def neighbours(triples, entity, step):
    if step.startswith("~"):
        return [h for h, r, t in triples if t == entity and r == step[1:]]
    return [t for h, r, t in triples if h == entity and r == step]


def follow(triples, start, path):
    return set(walk(triples, start, path))


def walk(triples, start, path):
    if not path:
        return {start: 1}
    ends = {}
    options = neighbours(triples, start, path[0])
    for option in options:
        for end, chance in walk(triples, option, path[1:]).items():
            ends[end] = ends.get(end, 0) + chance / len(options)
    return ends


def action_values(triples, start, target, gamma, steps):
    def worth(entity):
        if entity == target:
            return 1
        if steps == 1:
            return 0
        later = action_values(triples, entity, target, gamma, steps - 1)
        return gamma * max(later.values(), default=0)

    values = {}
    for relation in {r for h, r, _ in triples if h == start}:
        tails = neighbours(triples, start, relation)
        values[relation] = sum(map(worth, tails)) / len(tails)
    return values


def transe_rank(entities, relation, head, tail, known):
    point = [a + b for a, b in zip(entities[head], relation, strict=True)]
    rivals = [row for row in range(len(entities)) if row == tail or row not in known]
    rivals.sort(key=lambda row: math.dist(point, entities[row]))
    return rivals.index(tail) + 1


def path_weights(triples, relation):
    names = {r for _, r, _ in triples} - {relation}
    steps = [prefix + name for name in sorted(names) for prefix in ("~", "")]
    pairs = [(h, t) for h, r, t in triples if r == relation]
    return {
        (a, b): sum(walk(triples, h, (a, b)).get(t, 0) for h, t in pairs) / len(pairs)
        for a in steps
        for b in steps
    }


def predict_tails(triples, relation, heads):
    weights = path_weights(triples, relation)
    best = []
    for head in heads:
        scores = {entity: 0 for h, _, t in triples for entity in (h, t)}
        for path, weight in weights.items():
            for end, chance in walk(triples, head, path).items():
                scores[end] += weight * chance
        best.append(sorted(scores, key=scores.get)[-1])
    return best
