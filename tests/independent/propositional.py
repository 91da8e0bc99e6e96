def symbols(formula):
    if isinstance(formula, str):
        return {formula}
    return set().union(*map(symbols, formula[1:]))


def models(names):
    names = sorted(names)
    for number in range(2 ** len(names)):
        yield {name: bool(number >> place & 1) for place, name in enumerate(names)}


def evaluate(formula, model):
    if isinstance(formula, str):
        return model[formula]
    values = [evaluate(part, model) for part in formula[1:]]
    a, b = values[0], values[-1]
    return {"not": not a, "and": a and b, "or": a or b, "implies": a <= b, "iff": a == b}[
        formula[0]
    ]


def entails(knowledge, query):
    claim = query
    for formula in knowledge:
        claim = ("implies", formula, claim)
    return to_cnf(claim) == []


def to_cnf(formula):
    # One clause rules out each false row of the truth table.
    return [
        ["~" + name if value else name for name, value in model.items()]
        for model in models(symbols(formula))
        if not evaluate(formula, model)
    ]


def opposite(literal):
    return literal[1:] if literal[0] == "~" else "~" + literal


def resolve(left, right):
    return [
        [x for x in right if x != opposite(literal)]
        + [x for x in left if x != literal and x not in right]
        for literal in sorted(left, reverse=True)
        if opposite(literal) in right
    ]


def refute(clauses):
    # Davis-Putnam: eliminate one symbol after another.
    pool = {frozenset(clause) for clause in clauses}
    steps = []
    for name in sorted({literal.lstrip("~") for clause in pool for literal in clause}):
        positive = [clause for clause in pool if name in clause]
        negative = [clause for clause in pool if "~" + name in clause]
        pool -= {*positive, *negative}
        for left in negative:
            for right in positive:
                joined = (left | right) - {name, "~" + name}
                if joined in pool or any(opposite(x) in joined for x in joined):
                    continue
                steps.append((sorted(left), right, set(joined)))
                if not joined:
                    return steps
                pool.add(joined)
    return None
