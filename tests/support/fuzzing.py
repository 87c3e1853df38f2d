"""Feeds damaged inputs to a target, and notes all that is neither a success nor a clear error."""

import faulthandler
import os
import random
import time
import traceback
import tracemalloc
from collections.abc import Callable
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import NamedTuple

from kibitz.base.errors import KibitzError
from kibitz.base.text import LANGUAGES, Voice

MOST_SECONDS = 10
MOST_MIB = 64
LONGEST_ERROR = 700
HANGS_AFTER_SECONDS = 120


@dataclass
class Cost:
    seconds: float = 0
    mib: float = 0


@contextmanager
def own_cost():
    """This process's CPU time, and the most memory that it allocates meanwhile."""
    cost, began = Cost(), time.process_time()
    tracemalloc.start()
    try:
        yield cost
    finally:
        cost.seconds = time.process_time() - began
        cost.mib = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()


class Target(NamedTuple):
    """`feed` raises KibitzError for an input that is refused, and uses one that is taken."""

    samples: list
    damage: Callable
    feed: Callable
    whole: Callable = lambda sample: sample
    """Makes an input of a sample, as `damage` does, but does it no harm."""
    meter: Callable = own_cost


@dataclass
class Tally:
    taken: int = 0
    refused: int = 0
    most: Cost = field(default_factory=Cost)
    faults: dict[str, str] = field(default_factory=dict)
    """The first input for each place that failed."""


def fuzz(target, seeds, most_seconds=MOST_SECONDS, most_mib=MOST_MIB, watched=False):
    """If `watched`, an input that hangs ends the process, even inside compiled code."""
    for sample in {repr(sample): sample for sample in target.samples}.values():
        target.feed(target.whole(sample))  # Samples must be valid, and they pay for the imports.
    tally = Tally()
    for seed in seeds:
        rng = random.Random(seed)
        given = target.damage(target.samples[seed % len(target.samples)], rng)
        with target.meter() as cost, _watchdog() if watched else nullcontext():
            faults = [_fault(target, given, tally)]
        tally.most = Cost(max(tally.most.seconds, cost.seconds), max(tally.most.mib, cost.mib))
        if cost.seconds > most_seconds:
            faults.append(("Too slow", f"{cost.seconds:.1f} s"))
        if cost.mib > most_mib:
            faults.append(("Too much memory", f"{cost.mib:.0f} MiB"))
        for place, what in filter(None, faults):
            tally.faults.setdefault(place, f"seed {seed}: {what:.300}; given {given!a:.300}")
    return tally


@contextmanager
def _watchdog():
    """Only inside a meter: CPython can crash if this thread begins as tracemalloc starts."""
    faulthandler.dump_traceback_later(HANGS_AFTER_SECONDS, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def _fault(target, given, tally):
    try:
        try:
            target.feed(given)
            tally.taken += 1
        except KibitzError as error:
            tally.refused += 1
            for language in LANGUAGES:
                said = Voice(language)(error.reason)
                if not (0 < len(said) <= LONGEST_ERROR and said.replace("\xa0", " ").isprintable()):
                    return f"An unclear error ({said[-20:]!a})", ascii(said)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in a library's Rust is no Exception.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{os.path.basename(frame.filename)}:{frame.lineno}"
        if isinstance(error, Broken):
            place = error.args[0]
        return f"{type(error).__name__} at {place}", ascii(error)
    return None


class Broken(Exception):  # noqa: N818
    """A promise does not hold. Its arguments say where, and how."""


def require(condition, place, detail=""):
    if not condition:
        raise Broken(place, detail)
