"""The Bellman equations."""

import numpy as np

# mdp[state][action] lists the outcomes as (probability, next state, reward). Two outcomes may
# share a next state. Every state is a key, and a terminal state has no actions: mdp[state] == {}.
MDP = dict[str, dict[str, list[tuple[float, str, float]]]]
# policy[state][action] is a probability. It has the same states and actions as the MDP.
Policy = dict[str, dict[str, float]]
Values = dict[str, float]  # V[state], for every state, terminal ones included
ActionValues = dict[str, dict[str, float]]  # q[state][action]; {} for a terminal state


def q_from_v(mdp: MDP, values: Values, gamma: float) -> ActionValues:
    return {
        state: {
            action: sum(p * (reward + gamma * values[after]) for p, after, reward in outcomes)
            for action, outcomes in actions.items()
        }
        for state, actions in mdp.items()
    }


def v_from_q(policy: Policy, q: ActionValues) -> Values:
    return {
        state: sum(policy[state][action] * q[state][action] for action in q[state]) for state in q
    }


def greedy_policy(q: ActionValues) -> dict[str, str]:
    return {state: max(row, key=row.__getitem__) for state, row in q.items() if row}


def evaluate_iteratively(mdp: MDP, policy: Policy, gamma: float, sweeps: int) -> Values:
    values = dict.fromkeys(mdp, 0.0)
    for _ in range(sweeps):
        values |= v_from_q(policy, q_from_v(mdp, values, gamma))
    return values


def evaluate_exactly(mdp: MDP, policy: Policy, gamma: float) -> Values:
    index = {state: i for i, state in enumerate(mdp)}
    moves = np.zeros((len(mdp), len(mdp)))
    rewards = np.zeros(len(mdp))
    for state, actions in mdp.items():
        for action, outcomes in actions.items():
            for p, after, reward in outcomes:
                moves[index[state], index[after]] += policy[state][action] * p
                rewards[index[state]] += policy[state][action] * p * reward
    values = np.linalg.solve(np.eye(len(mdp)) - gamma * moves, rewards)
    return {state: float(values[i]) for state, i in index.items()}
