from exercises.blockchain.test_public import (
    FREE,
    SHORT_FORKS,
    any_block,
    forks,
    height,
    ledgers,
    unmined,
)
from grader.testing import part

MOST_TRIES = 5000


def hard_block(rng, reference):
    """The number of tries has a long tail, so it is capped to keep luck out of the time limit."""
    while True:
        block = unmined(rng, easiest=10, hardest=12)
        if reference.mine(*block) < MOST_TRIES:
            return block


@part("block_hash")
def test_fresh_hashes(solution, draw):
    """Fresh blocks."""
    solution.block_hash.agrees_on(draw(any_block, 12))


@part("mine")
def test_fresh_nonces(solution, reference, draw):
    """Fresh blocks of difficulty 0 to 12."""
    cases = (
        draw(unmined, 20, hardest=2)
        + draw(unmined, 10, easiest=3)
        + draw(hard_block, 1, reference=reference)
    )
    solution.mine.agrees_on(cases)


@part("is_valid")
def test_fresh_chains(solution, reference, draw):
    """Fresh chains, half of them with one fault. Then no blocks, and difficulty 0."""
    solution.is_valid.agrees_on(ledgers(draw, reference, 7, longest=4))
    solution.is_valid.agrees_on([([],), ([FREE],)])


@part("halving")
def test_fresh_subsidies(solution, draw):
    """The subsidy at fresh heights."""
    solution.subsidy.agrees_on(draw(height, 30))


@part("halving")
def test_fresh_supply(solution, draw):
    """The supply at fresh heights."""
    solution.supply.agrees_on(draw(height, 12), rel=2e-7)


@part("best_chain")
def test_fresh_forks(solution, reference, draw):
    """Fresh forks of up to 40 blocks, some of them forged. Then lone and empty chains."""
    solution.best_chain.agrees_on(
        draw(forks, 40, reference=reference) + draw(forks, 2, reference=reference, shared=32)
    )
    solution.best_chain.agrees_on(SHORT_FORKS)
