"""Seeded damage to valid samples: first to their values, then to their text and bytes."""

import json
import re

ODD_TEXTS = [
    *["", " ", "\0", "a\0b", "\ud800", "x\udfff", "\x1b[2J", "\r\n", "\u202e", "💥", "ﬃ" * 30],
    *["{n}", "%s", "[/]", "<b>", "'", '"', "\\", "../x", "²", "٣", "-", "-1", "1e999", "nan"],
    *["9" * 5000, "x" * 5000, " " * 5000, "1-" * 2000, "1," * 2000, "♥" * 150, "1 " * 99],
]
ODD_NUMBERS = [
    *[0, 1, -1, 2, 7, 33, 61, 62, 63, 64, 1000, 10**6, -(10**6)],
    *[2**31, 2**53 + 1, 2**62, 2**63, -(2**63), 2**64, 10**30, 10**400],
    *[0.5, -0.0, 2.0, 1e18, 1e308, 5e-324, float("nan"), float("inf"), float("-inf")],
]
ODD_SHAPES = [None, True, False, [], {}, [[]], [None], [{}], {"": None}, [0, 0], ["x"] * 3000]
# What no Python value is written as.
ODD_TOKENS = [
    *["9" * 5000, "1e999", "-", "01", "0x" + "f" * 5000, "inf", "1979-05-27T07:32:00Z"],
    *["[" * 19 + "]" * 19, "[" * 300 + "]" * 300, "[" * 5000 + "]" * 5000, "[" * 100_000],
    *['{"a":' * 1500 + "0" + "}" * 1500, '"\\u', '"""', "'''", '"' + "x" * 300_000 + '"'],
]
ODD_BYTES = [b"\0", b"\xff", b"\xc3", b"\xed\xa0\x80", b"\xef\xbb\xbf", b"\r", b"\n", b"\\", b"#"]

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[-\w.+]+')
_PAIR = re.compile(r'"\w+": (?:"\w*"|\w+), |^\w+ = .*\n', re.M)


def mutated(sample, rng):
    """Mostly with one change, so that much gets past the first checks. The sample stays whole."""
    for _change in range(rng.choice([1, 1, 1, 2, 3])):
        sample = _changed(sample, rng, sample, 0.02)
    return sample


def _changed(value, rng, whole, stopping):
    if value and isinstance(value, dict | list) and rng.random() > stopping:
        value = value.copy()
        key = rng.choice([*value] if isinstance(value, dict) else range(len(value)))
        value[key] = _changed(value[key], rng, whole, 0.25)
        return value
    if isinstance(value, str) and value[:2] in ('{"', "[1", "[3") and rng.random() < 0.9:
        try:
            return as_bytes(json.loads(value), rng).decode(errors="surrogateescape")
        except (ValueError, RecursionError):
            pass
    if rng.random() < 0.35:
        return rng.choice(rng.choice([ODD_TEXTS, ODD_NUMBERS, ODD_SHAPES]))
    return _alike(value, rng, whole)


def _alike(value, rng, whole):
    """Another value of the same type."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return rng.choice([value + 1, value - 1, -value, *rng.sample(ODD_NUMBERS, 3)])
    if isinstance(value, str):
        at, odd = rng.randint(0, len(value)), rng.choice(ODD_TEXTS)
        other = rng.choice(re.findall(r'"([\w :-]*)"[,\]}]', json.dumps(whole)) or [""])
        return rng.choice([value[:at], value[:at] + odd + value[at:], value.swapcase(), other, odd])
    if isinstance(value, list) and value:
        at, times = rng.randrange(len(value)), 1 + 20_000 // len(json.dumps(value))
        less, more = value[:at] + value[at + 1 :], value[: at + 1] + value[at:]
        return rng.choice([less, more, value[:at], value[::-1], value * times])
    if isinstance(value, dict) and value:
        key = rng.choice([*value])
        less = {name: kept for name, kept in value.items() if name != key}
        renamed = {_alike(key, rng, whole): value[key]}
        return rng.choice([less, less | renamed, value | renamed])
    return rng.choice([0, 1, 9, "x", [0], [1, 1]])


def as_bytes(sample, rng, write=json.dumps):
    """The sample, damaged and written."""
    kind = rng.random()
    text = write(mutated(sample, rng) if kind < 0.8 else sample)
    if 0.8 <= kind < 0.87 and (found := [*_TOKEN.finditer(text)]):
        token = rng.choice(found)
        text = text[: token.start()] + rng.choice(ODD_TOKENS) + text[token.end() :]
    elif 0.87 <= kind < 0.9 and (found := [*_PAIR.finditer(text)]):
        pair = rng.choice(found)
        text = text[: pair.end()] + text[pair.start() :]
    data = text.encode(errors="surrogatepass")
    return damaged(data, rng) if kind >= 0.9 else data


def damaged(data, rng):
    at = rng.randint(0, len(data))
    head, tail = data[:at], data[at:]
    return rng.choice(
        [
            head,
            tail,
            head + rng.choice(ODD_BYTES) + tail,
            head + rng.randbytes(1) + tail[1:],
            head + tail[rng.randint(1, 9) :],
            data + data,
            data.decode(errors="replace").encode("utf-16")[: 2 * at + 1],
            rng.randbytes(at),
        ]
    )
