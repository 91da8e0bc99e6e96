"""Watermarks and hashes."""

import hashlib
from statistics import fmean

import numpy as np


def embed_lowest(pixels: list[int], bits: list[int]) -> list[int]:
    return [pixels[i] - pixels[i] % 2 + bit for i, bit in enumerate(bits)] + pixels[len(bits) :]


def extract_lowest(pixels: list[int], length: int) -> list[int]:
    return [pixel % 2 for pixel in pixels[:length]]


def clip(level: int) -> int:
    return min(max(level, 0), 255)


def push(bit: int, strength: int) -> int:
    return strength if bit else -strength


def embed(pixels: list[int], bits: list[int], key: list[int], strength: int) -> list[int]:
    return [
        clip(pixel + push(bits[i % len(bits)], strength) * key[i]) for i, pixel in enumerate(pixels)
    ]


def brightness(pixels: list[int]) -> float:
    return fmean(pixels)


def extract(pixels: list[int], key: list[int], length: int) -> list[int]:
    centred = np.array(pixels) - brightness(pixels)
    return [int(np.dot(centred[j::length], key[j::length]) > 0) for j in range(length)]


def block_hashes(pixels: list[int], size: int) -> list[str]:
    blocks = (pixels[start : start + size] for start in range(0, len(pixels), size))
    return [hashlib.sha256(bytes(block)).hexdigest() for block in blocks]


def tampered_blocks(pixels: list[int], size: int, hashes: list[str]) -> list[int]:
    return [i for i, digest in enumerate(block_hashes(pixels, size)) if digest != hashes[i]]


def trace_leak(
    pixels: list[int], key: list[int], customers: dict[str, list[int]], max_errors: int
) -> str | None:
    found = extract(pixels, key, len(next(iter(customers.values()))))
    errors, name = min(
        (sum(bit != found[j] for j, bit in enumerate(bits)), name)
        for name, bits in customers.items()
    )
    return name if errors <= max_errors else None
