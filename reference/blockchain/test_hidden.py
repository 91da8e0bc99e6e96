from itertools import product

from exercises.blockchain.test_public import (
    GENESIS,
    PERIOD,
    any_block,
    contests,
    forks,
    heights,
    ledgers,
    puzzle,
    test_empty_chain,  # noqa: F401
    test_no_blocks,  # noqa: F401
)
from grader.testing import part

# Its nonce is a little over 2^12. It is fixed, to keep luck out of the time limit.
HARD = GENESIS, "Ann pays Bo 9", 12
PLANS = [[3], [1, 5, 2], [6, 1, 3, 2]]


@part("block_hash")
def test_hashes(solution, draw):
    """The hash is the SHA-256 of the four fields, joined by "|"."""
    # The first hash starts with zeros, and the second block has a two-digit difficulty.
    cases = [((*HARD, 4364),), ((GENESIS, " Bo pays Ann ", 10, 0),)]
    solution.block_hash.agrees_on(cases + draw(any_block, 8))


@part("block_hash", corner=True)
def test_other_alphabets(solution, draw):
    """Data in any alphabet is hashed as UTF-8."""
    solution.block_hash.agrees_on(draw(any_block, 3, names=["Zoë", "李明"]))


@part("mine")
def test_nonces(solution, reference, draw):
    """The answer is the smallest nonce that gives enough zero bits."""
    cases = draw(puzzle, 1, reference=reference, nonces=(1, 1), hardest=2)
    for difficulty in range(1, 6):
        cases += draw(puzzle, 5, reference=reference, easiest=difficulty, hardest=difficulty)
    solution.mine.agrees_on([*cases, HARD])


@part("mine", corner=True)
def test_nonce_zero(solution, reference, draw):
    """The nonce is 0 if 0 meets the difficulty, as it always does at difficulty 0."""
    cases = draw(puzzle, 4, reference=reference, nonces=(0, 0), hardest=3)
    solution.mine.agrees_on([(GENESIS, "a gift", 0), *cases])


@part("is_valid")
def test_proofs(solution, reference, draw):
    """A chain is valid only if every block meets its own difficulty."""
    cases = ledgers(draw, reference, PLANS) + ledgers(draw, reference, PLANS[:2], spare=2)
    solution.is_valid.agrees_on(cases + ledgers(draw, reference, [*PLANS, [4, 4]], "work"))


@part("is_valid")
def test_links(solution, reference, draw):
    """A chain is valid only if every block holds the hash of the one before."""
    cases = ledgers(draw, reference, [[4, 4], [4, 4, 4, 4]], "link", first=1)
    cases += ledgers(draw, reference, [[1] * 40], "link", first=39)
    solution.is_valid.agrees_on(cases + ledgers(draw, reference, [[4, 4, 4], [1] * 40]))


@part("is_valid", corner=True)
def test_first_link(solution, reference, draw):
    """The first block must have 64 zeros as its `previous`."""
    solution.is_valid.agrees_on(ledgers(draw, reference, [[4], [2, 3]], "link")[:2])


@part("subsidy")
def test_subsidies(solution, draw):
    """The subsidy starts at 50 and halves in each period, without rounding."""
    halvings = [0, 1, 2, 3, 5, 8, 13, 30]
    cases = heights(draw, halvings, offsets=(1000, 9000))
    solution.subsidy.agrees_on(cases + heights(draw, halvings, offsets=(201_000, 209_000)), abs=0)


@part("subsidy")
def test_halving_heights(solution):
    """A halving first applies at a multiple of 210,000."""
    cases = [(PERIOD * count + offset,) for count in (1, 2, 4, 7) for offset in (-1, 0, 1)]
    solution.subsidy.agrees_on([(0,), *cases])


@part("supply")
def test_whole_periods(solution):
    """Each whole period adds half as much as the one before, for up to 100,000,000 blocks."""
    cases = [(PERIOD * count,) for count in (1, 2, 3, 4, 7, 12, 20, 476)]
    solution.supply.agrees_on(cases, rel=2e-7)


@part("supply")
def test_partial_periods(solution, draw):
    """The blocks of an unfinished period count too, up to height `blocks - 1`."""
    cases = [(1,), (PERIOD - 1,), (PERIOD + 1,), (100_000_000,)]
    solution.supply.agrees_on(cases + heights(draw, range(6), offsets=(1000, 209_000)), rel=2e-7)


@part("best_chain")
def test_most_work(solution, reference, draw):
    """The chain with the most work in all its blocks wins."""
    cases = draw(forks, 1, reference=reference, plans=[[1]])
    cases += contests(draw, reference, shared=1)
    solution.best_chain.agrees_on(cases + draw(forks, 1, reference=reference, shared=36, winner=2))


@part("best_chain")
def test_invalid_chains(solution, reference, draw):
    """An invalid chain is skipped, and the others keep their indices."""
    cases = []
    for fault, winner in product(["work", "link"], range(4)):
        plans = [[3, 3, 2], [1], [2, 1]]
        cases += draw(forks, 1, reference=reference, plans=plans, winner=winner, fault=fault)
    solution.best_chain.agrees_on(cases)


@part("best_chain", convention=True)
def test_extra_zero_bits(solution, reference, draw):
    """Work comes from the stated difficulty, even if a hash has more zero bits than it needs."""
    solution.best_chain.agrees_on(contests(draw, reference, spare=2, shared=1))
