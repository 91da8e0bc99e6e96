"""Proof of work."""

import hashlib

Block = tuple[str, str, int, int]  # (previous, data, difficulty, nonce)

GENESIS = "0" * 64  # the `previous` of a chain's first block
PERIOD = 210_000  # blocks between halvings


def block_hash(block: Block) -> str:
    return hashlib.sha256("|".join(map(str, block)).encode()).hexdigest()


def has_proof(block: Block) -> bool:
    _, _, difficulty, _ = block
    return not int(block_hash(block), 16) >> (256 - difficulty)


def mine(previous: str, data: str, difficulty: int) -> int:
    nonce = 0
    while not has_proof((previous, data, difficulty, nonce)):
        nonce += 1
    return nonce


def is_valid(chain: list[Block]) -> bool:
    expected = GENESIS
    for block in chain:
        if block[0] != expected or not has_proof(block):
            return False
        expected = block_hash(block)
    return True


def subsidy(height: int) -> float:
    return 50 * 0.5 ** (height // PERIOD)


def supply(blocks: int) -> float:
    return sum(subsidy(first) * min(PERIOD, blocks - first) for first in range(0, blocks, PERIOD))


def work(chain: list[Block]) -> int:
    return sum(1 << difficulty for _, _, difficulty, _ in chain)


def best_chain(chains: list[list[Block]]) -> int:
    valid = [index for index, chain in enumerate(chains) if is_valid(chain)]
    return max(valid, key=lambda index: work(chains[index]))
