from grader.testing import mistake
from reference.bellman import solution
from reference.bellman.solution import MDP, ActionValues, Policy, Values


@mistake("q_from_v")
def discounted_the_reward_too(mdp: MDP, values: Values, gamma: float) -> ActionValues:
    """You multiply the reward by γ as well. It is paid on this very step."""
    q = solution.q_from_v(mdp, values, 1.0)
    return {state: {action: gamma * q[state][action] for action in q[state]} for state in q}


@mistake("q_from_v")
def forgot_the_discount(mdp: MDP, values: Values, gamma: float) -> ActionValues:
    """Your q does not depend on γ. The next state's value lies one step in the future."""
    return solution.q_from_v(mdp, values, 1.0)


@mistake("v_from_q")
def took_the_best_action(policy: Policy, q: ActionValues) -> Values:
    """You take the highest q. This V is the value of the given policy, good or bad."""
    return {state: max(row.values(), default=0.0) for state, row in q.items()}


@mistake("v_from_q")
def averaged_the_actions_equally(policy: Policy, q: ActionValues) -> Values:
    """You count every action equally. The policy takes some more often than others."""
    return {state: sum(row.values()) / max(len(row), 1) for state, row in q.items()}


@mistake("greedy_policy")
def returned_values_for_actions(q: ActionValues) -> Values:
    """You return how good the best action is. A policy says which action it is."""
    return {state: max(row.values()) for state, row in q.items() if row}


@mistake("evaluate_iteratively")
def updated_in_place(mdp: MDP, policy: Policy, gamma: float, sweeps: int) -> Values:
    """Later states in your sweep read values from the same sweep. All should read the old ones."""
    values = dict.fromkeys(mdp, 0.0)
    for _ in range(sweeps):
        for state in mdp:
            values |= solution.v_from_q(
                policy, solution.q_from_v({state: mdp[state]}, values, gamma)
            )
    return values


@mistake("evaluate_exactly")
def added_where_it_should_subtract(mdp: MDP, policy: Policy, gamma: float) -> Values:
    """You solve (I + γ·P)·V = r. Watch the sign when a term crosses to the other side."""
    return solution.evaluate_exactly(mdp, policy, -gamma)
