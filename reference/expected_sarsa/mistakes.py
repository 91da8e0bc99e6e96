from grader.testing import mistake
from reference.expected_sarsa import solution
from reference.expected_sarsa.solution import Agent, Step


@mistake("Agent.policy")
def explored_only_the_other_actions(self: Agent, state: int) -> list[float]:
    """You share ε among the other actions only. Exploring may pick the best action too."""
    row = self.q[state]
    best = row.count(max(row))
    if best > 1:
        return Agent.policy(self, state)
    return [1 - self.epsilon if v == max(row) else self.epsilon / (len(row) - 1) for v in row]


@mistake("Agent.policy")
def favoured_the_first_of_equal_actions(self: Agent, state: int) -> list[float]:
    """When several actions have the highest value, you give all of 1 - ε to the first."""
    row = self.q[state]
    chances = [self.epsilon / len(row)] * len(row)
    chances[row.index(max(row))] += 1 - self.epsilon
    return chances


@mistake("Agent.act")
def always_took_the_best_action(self: Agent, state: int, u: float) -> int:
    """You take the best action whatever `u` is, so the agent never explores."""
    return self.q[state].index(max(self.q[state]))


@mistake("Agent.act")
def gave_the_action_as_a_float(self: Agent, state: int, u: float) -> float:
    """Your action is a float. A float cannot be an index into the table."""
    return float(Agent.act(self, state, u))


@mistake("Agent.learn")
def used_the_best_next_value(
    self: Agent, state: int, action: int, reward: float, after: int, done: bool
) -> None:
    """Your target uses the highest value of the next state. That is Q-learning."""
    target = reward if done else reward + self.gamma * max(self.q[after])
    self.q[state][action] += self.alpha * (target - self.q[state][action])


@mistake("Agent.learn")
def looked_past_the_end_of_the_episode(
    self: Agent, state: int, action: int, reward: float, after: int, done: bool
) -> None:
    """Your target includes a next state's value even when the episode has ended."""
    Agent.learn(self, state, action, reward, after, False)


@mistake("run_episode")
def left_before_the_final_update(agent: Agent, step: Step, start: int, draws: list[float]) -> float:
    """You stop before the agent learns from the step that ends the episode."""
    state, total = start, 0.0
    for u in draws:
        action = agent.act(state, u)
        after, reward, done = step(state, action)
        total += reward
        if done:
            break
        agent.learn(state, action, reward, after, done)
        state = after
    return total


@mistake("run_episode")
def continued_after_the_end(agent: Agent, step: Step, start: int, draws: list[float]) -> float:
    """You use all the draws, even after a step has ended the episode."""
    state, total = start, 0.0
    for u in draws:
        action = agent.act(state, u)
        after, reward, done = step(state, action)
        agent.learn(state, action, reward, after, done)
        state, total = after, total + reward
    return total


@mistake("run_episode")
def treated_the_last_draw_as_done(
    agent: Agent, step: Step, start: int, draws: list[float]
) -> float:
    """You learn from the last draw as if the episode had ended. Only `step` decides that."""
    countdown = list(draws)

    def step_until_the_last_draw(state: int, action: int) -> tuple[int, float, bool]:
        after, reward, done = step(state, action)
        countdown.pop()
        return after, reward, done or not countdown

    return solution.run_episode(agent, step_until_the_last_draw, start, draws)
