"""A many-armed machine whose luck is fixed in advance."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass
class Machine:
    """Each arm pays its row of `payouts` in turn, and then starts the row again."""

    payouts: list[list[float]]
    pulled: list[int] = field(init=False, default_factory=list, repr=False)

    def pull(self, arm: int) -> float:
        row = self.payouts[arm]
        reward = row[self.pulled.count(arm) % len(row)]
        self.pulled.append(arm)
        return reward


def random_payouts(rng: np.random.Generator, arms: int, length: int) -> NDArray[np.float64]:
    """Rewards between 0 and 1, scattered around a different mean for each arm."""
    return rng.uniform(0.3, 0.7, size=(arms, 1)) + rng.uniform(-0.3, 0.3, size=(arms, length))
