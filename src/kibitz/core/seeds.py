"""Seeds as callers give them."""

import os

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import whole_number
from kibitz.base.text import _, quoted

SEED_BITS = 256


def seed_or_secret(seed: object) -> int:
    """The seed as a number. With none given, one that nobody can guess."""
    if seed is None:
        return int.from_bytes(os.urandom(SEED_BITS // 8), "big")
    number = seed if type(seed) is int else whole_number(seed)
    if number is None or number.bit_length() > SEED_BITS:
        reason = _(
            "A seed must be a whole number of at most 256 bits, not {value}.", value=quoted(seed)
        )
        raise KibitzError(reason)
    return number
