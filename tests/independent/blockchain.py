import hashlib

import numpy as np


def block_hash(block):
    return hashlib.sha256("|".join(map(str, block)).encode()).hexdigest()


def meets(block):
    bits = "".join(f"{int(digit, 16):04b}" for digit in block_hash(block))
    return "1" not in bits[: block[2]]


def mine(previous, data, difficulty):
    nonce = 0
    while not meets((previous, data, difficulty, nonce)):
        nonce += 1
    return nonce


def is_valid(chain, previous="0" * 64):
    if not chain:
        return True
    first, *rest = chain
    return first[0] == previous and meets(first) and is_valid(rest, block_hash(first))


def subsidy(height):
    return np.ldexp(50.0, -(height // 210_000))


def supply(blocks):
    return 21_000_000 - subsidy(blocks) * (420_000 - blocks % 210_000)


def best_chain(chains):
    work = [np.exp2([b[2] for b in chain]).sum() if is_valid(chain) else -1 for chain in chains]
    return np.argsort(work, kind="stable")[-1]
