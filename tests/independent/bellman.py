import numpy as np


def q_from_v(mdp, values, gamma):
    q = {state: {} for state in sorted(mdp, reverse=True)}
    for state in q:
        for action, outcomes in mdp[state].items():
            chances, landings, rewards = zip(*outcomes, strict=True)
            later = [values[landing] for landing in landings]
            q[state][action] = np.dot(chances, rewards) + gamma * np.dot(chances, later)
    return q


def v_from_q(policy, q):
    values = dict.fromkeys(q, 0)
    for state in q:
        for action in q[state]:
            values[state] += policy[state][action] * q[state][action]
    return values


def greedy_policy(q):
    return {state: sorted(row, key=row.get)[-1] for state, row in q.items() if row}


def evaluate_iteratively(mdp, policy, gamma, sweeps):
    values = dict.fromkeys(mdp, 0)
    for _ in range(sweeps):
        values = v_from_q(policy, q_from_v(mdp, values, gamma))
    return values


def evaluate_exactly(mdp, policy, gamma):
    states = sorted(mdp)
    size = len(states)
    rows = [[0.0] * (size + 1) for _ in states]
    for i, state in enumerate(states):
        rows[i][i] = 1.0
        for action, outcomes in mdp[state].items():
            for chance, landing, reward in outcomes:
                weight = policy[state][action] * chance
                rows[i][states.index(landing)] -= gamma * weight
                rows[i][size] += weight * reward
    for i in range(size):
        for j in range(size):
            if j != i:
                factor = rows[j][i] / rows[i][i]
                for k in range(i, size + 1):
                    rows[j][k] -= factor * rows[i][k]
    return {state: rows[i][size] / rows[i][i] for i, state in enumerate(states)}
