"""Repeatable chance: the same inputs give the same number in every process."""

from hashlib import blake2b


def roll(*inputs: int | str) -> int:
    """A 64-bit number that depends only on `inputs`, such as a seed, round, unit and purpose."""
    return int.from_bytes(blake2b(repr(inputs).encode(), digest_size=8).digest())
