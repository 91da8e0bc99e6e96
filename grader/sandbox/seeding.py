"""Makes a runner's unseeded random numbers the same on every run."""

import random
from typing import Any

import numpy as np
import numpy.random.bit_generator

_entropy = random.Random(0)
_seed = random.Random.seed


def _seed_repeatably(generator: random.Random, a: Any = None, version: int = 2) -> None:
    _seed(generator, _entropy.getrandbits(64) if a is None else a, version)


def make_repeatable() -> None:
    """A generator that is given no seed now takes one from us, not from the system."""
    vars(np.random.bit_generator)["randbits"] = _entropy.getrandbits
    random.Random.seed = _seed_repeatably  # type: ignore[method-assign, assignment]
    random.seed = vars(random)["_inst"].seed


def reseed() -> None:
    _entropy.seed(0)
    random.seed(0)
    np.random.seed(0)
