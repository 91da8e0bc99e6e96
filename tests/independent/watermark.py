import hashlib

import numpy as np


def embed_lowest(pixels, bits):
    marked = np.array(pixels, dtype=int)
    marked[: len(bits)] += np.array(bits, dtype=int) - marked[: len(bits)] % 2
    return list(marked)


def extract_lowest(pixels, length):
    return list(np.array(pixels[:length], dtype=int) % 2)


def embed(pixels, bits, key, strength):
    signs = np.resize(np.where(bits, 1, -1), len(pixels))
    return list(np.clip(pixels + strength * signs * key, 0, 255))


def extract(pixels, key, length):
    sums = np.bincount(np.arange(len(pixels)) % length, (pixels - np.mean(pixels)) * key)
    return list((sums > 0).astype(int))


def block_hashes(pixels, size):
    data = np.array(pixels, dtype=np.uint8)
    blocks = np.split(data, range(size, len(data), size))
    return [hashlib.sha256(block.tobytes()).hexdigest() for block in blocks if block.size]


def tampered_blocks(pixels, size, hashes):
    return list(np.flatnonzero(np.array(block_hashes(pixels, size)) != np.array(hashes)))


def trace_leak(pixels, key, customers, max_errors):
    table = np.array(list(customers.values()))
    errors = (table != extract(pixels, key, table.shape[1])).sum(axis=1)
    return list(customers)[errors.argmin()] if errors.min() <= max_errors else None
