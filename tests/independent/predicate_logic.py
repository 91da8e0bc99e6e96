def is_variable(term):
    return isinstance(term, str) and term.startswith("?")


def replace_once(term, bindings):
    if isinstance(term, str):
        return bindings.get(term, term)
    return tuple(replace_once(part, bindings) for part in term)


def substitute(term, bindings):
    while (changed := replace_once(term, bindings)) != term:
        term = changed
    return term


def variables(term):
    found, waiting = set(), [term]
    while waiting:
        part = waiting.pop()
        if is_variable(part):
            found.add(part)
        elif not isinstance(part, str):
            waiting.extend(part)
    return found


def occurs(variable, term, bindings):
    return variable in variables(substitute(term, bindings))


def unify(left, right):
    bindings, equations = {}, [(left, right)]
    while equations:
        a, b = (substitute(side, bindings) for side in equations.pop())
        if a == b:
            continue
        if is_variable(b):
            a, b = b, a
        if is_variable(a):
            if occurs(a, b, {}):
                return None
            bindings[a] = b
        elif isinstance(a, str) or isinstance(b, str) or len(a) != len(b):
            return None
        else:
            equations.extend(zip(a, b, strict=True))
    return bindings


def ask(rules, goal):
    answers, states, uses = [], [(goal, [goal])], 0
    while states:
        answer, goals = states.pop(0)
        if not goals:
            answers.append(answer)
            continue
        for head, body in reversed(rules):
            uses += 1
            fresh = {name: f"{name}{uses}" for name in variables((head, *body))}
            bindings = unify(goals[0], replace_once(head, fresh))
            if bindings is not None:
                rest = [replace_once(term, fresh) for term in body] + goals[1:]
                states.append(
                    (substitute(answer, bindings), [substitute(term, bindings) for term in rest])
                )
    return answers
