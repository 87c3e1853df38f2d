"""Makes one of a learner's progress on two devices."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, zip_longest
from typing import Any

from kibitz.coach.own_mistakes import Mistake, key_of, position_key
from kibitz.coach.progress import ATTEMPTS_KEPT, FORMAT, MISTAKES_KEPT, RESULTS_KEPT, SETTLED_KEPT
from kibitz.coach.reviewed_matches import MATCHES_KEPT, moves_counted

Data = Mapping[str, Any]
"""From `Progress.as_data`, in any format."""


def merged(
    one: Data, other: Data, shared_drills: Mapping[str, Sequence[int]], other_first: bool = False
) -> dict[str, Any]:
    """`shared_drills` are the counts from which both went on, so that no answer counts twice.

    Where room is short the last mistakes go, so the two lists take turns, unless `other_first`.
    """
    settled = dict.fromkeys([*one.get("settled", []), *other.get("settled", [])])
    # Sorted so that of two entries for one match the fuller one stays, in the first one's place.
    entries = [*one["matches"], *other["matches"]]
    by_fullness = sorted(entries, key=lambda entry: (moves_counted(entry), "themes" in entry))
    fullest = {entry["id"]: entry for entry in by_fullness}
    matches = [fullest[name] for name in dict.fromkeys(entry["id"] for entry in entries)]
    lists = other["mistakes"], one["mistakes"]
    in_order = chain.from_iterable(lists if other_first else zip_longest(*lists))
    mistakes = _mistakes(list(filter(None, in_order)), settled)
    attempts = [*one.get("puzzles", []), *other.get("puzzles", [])]
    puzzles = sorted(dict.fromkeys(map(tuple, attempts)), key=lambda attempt: attempt[0])
    results = {each["id"]: each for each in [*one.get("results", []), *other.get("results", [])]}
    return {
        "kibitz": FORMAT,
        "lessons": list(dict.fromkeys([*one["lessons"], *other["lessons"]])),
        "drills": {
            key: _answers(
                *(its.get(key, (0, 0)) for its in (one["drills"], other["drills"], shared_drills))
            )
            for key in one["drills"] | other["drills"]
        },
        "matches": matches[-MATCHES_KEPT:],
        "mistakes": mistakes[:MISTAKES_KEPT],
        "settled": list(settled)[-SETTLED_KEPT:],
        **({"results": list(results.values())[-RESULTS_KEPT:]} if results else {}),
        **({"puzzles": list(map(list, puzzles[-ATTEMPTS_KEPT:]))} if puzzles else {}),
    }


def _answers(one: Sequence[int], other: Sequence[int], shared: Sequence[int]) -> list[int]:
    return [max(a, b, a + b - both) for a, b, both in zip(one, other, shared, strict=True)]


def _mistakes(both: list[Mistake], settled: Collection[str]) -> list[Mistake]:
    """Of each the schedule that was answered last, and all else that either device knows."""
    keys = {position_key(mistake): mistake["key"] for mistake in both if "key" in mistake}
    kept: dict[str, Mistake] = {}
    for mistake in both:
        key = mistake.get("key") or keys.get(position_key(mistake)) or key_of(mistake)
        if key not in settled and position_key(mistake) not in settled:
            earlier, later = sorted([kept.get(key, mistake), mistake], key=_seen)
            kept[key] = earlier | later
    return list(kept.values())


def _seen(mistake: Mistake) -> int:
    return mistake.get("seen", 0)
