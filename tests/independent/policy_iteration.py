def count_policies(transitions):
    count = 1
    for actions in transitions.values():
        count *= len(actions) or 1
    return count


def evaluate(transitions, rewards, policy, gamma):
    states = list(transitions)[::-1]
    size = len(states)
    rows = []
    for state in states:
        ends = transitions[state][policy[state]] if state in policy else {}
        row = [(other == state) - gamma * ends.get(other, 0) for other in states]
        rows.append([*row, rewards[state]])
    for i in range(size):
        for j in range(size):
            if j != i:
                factor = rows[j][i] / rows[i][i]
                for k in range(i, size + 1):
                    rows[j][k] -= factor * rows[i][k]
    return {state: rows[i][size] / rows[i][i] for i, state in enumerate(states)}


def ahead(ends, utilities):
    return sum(utilities[end] * ends[end] for end in reversed(ends))


def improve(transitions, policy, utilities):
    better = {}
    for state in reversed(policy):
        sums = {action: ahead(ends, utilities) for action, ends in transitions[state].items()}
        best = sorted(sums, key=sums.get)[-1]
        better[state] = best if sums[best] - sums[policy[state]] > 1e-9 else policy[state]
    return better


def policy_iteration(transitions, rewards, policy, gamma):
    better = improve(transitions, policy, evaluate(transitions, rewards, policy, gamma))
    if better == policy:
        return [policy]
    return [policy, *policy_iteration(transitions, rewards, better, gamma)]


def modified_policy_iteration(transitions, rewards, policy, gamma, sweeps, rounds):
    utilities = dict.fromkeys(transitions, 0)
    for done in range(1, sweeps * rounds + 1):
        fresh = dict(rewards)
        for state, action in policy.items():
            fresh[state] += gamma * ahead(transitions[state][action], utilities)
        utilities = fresh
        if done % sweeps == 0:
            policy = improve(transitions, policy, utilities)
    return policy, utilities
