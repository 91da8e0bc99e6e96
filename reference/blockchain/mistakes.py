import hashlib

from grader.testing import mistake
from reference.blockchain import solution
from reference.blockchain.solution import GENESIS, PERIOD, Block


@mistake("block_hash")
def left_out_the_separators(block: Block) -> str:
    """You hash the fields run together, so that different blocks could share one text."""
    return hashlib.sha256("".join(map(str, block)).encode()).hexdigest()


@mistake("mine")
def started_the_nonce_at_one(previous: str, data: str, difficulty: int) -> int:
    """You never try the nonce 0, which sometimes works."""
    nonce = 1
    while not solution.has_proof((previous, data, difficulty, nonce)):
        nonce += 1
    return nonce


@mistake("has_proof")
def rounded_the_difficulty_to_hex_digits(block: Block) -> bool:
    """You count whole hexadecimal zeros. Difficulty is in bits, and need not be a multiple of 4."""
    return solution.block_hash(block).startswith("0" * (block[2] // 4))


@mistake("is_valid")
def checked_only_the_links(chain: list[Block]) -> bool:
    """You accept blocks that were never mined. A forger can mend links at no cost."""
    return [block[0] for block in chain] == [GENESIS, *map(solution.block_hash, chain)][:-1]


@mistake("subsidy")
def rounded_the_subsidy_down(height: int) -> float:
    """You pay whole coins only, such as 6 at height 630,000. Coins can be divided."""
    return 50 >> (height // PERIOD)


@mistake("work")
def chose_the_longest_chain(chain: list[Block]) -> int:
    """You choose the chain with the most blocks. Many easy blocks can cost less than a hard one."""
    return len(chain)


@mistake("work")
def added_up_the_difficulties(chain: list[Block]) -> int:
    """You add the difficulties themselves. How many more tries does one more zero bit take?"""
    return sum(difficulty for _, _, difficulty, _ in chain)


@mistake("best_chain")
def followed_an_invalid_chain(chains: list[list[Block]]) -> int:
    """You believe the work that a chain claims without checking the chain."""
    return max(range(len(chains)), key=lambda index: solution.work(chains[index]))
