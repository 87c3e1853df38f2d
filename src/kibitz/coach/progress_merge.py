"""Makes one of a learner's progress on two devices."""

from collections.abc import Mapping, Sequence
from typing import Any

from kibitz.coach.progress import FORMAT, MATCHES_KEPT, MISTAKES_KEPT, RESULTS_KEPT, SETTLED_KEPT

Data = Mapping[str, Any]
"""From `Progress.as_data`."""


def merged(one: Data, other: Data, shared_drills: Mapping[str, Sequence[int]]) -> dict[str, Any]:
    """`shared_drills` are the counts from which both went on, so that no answer counts twice."""
    settled = dict.fromkeys([*one.get("settled", []), *other.get("settled", [])])
    # Sorted so that of two entries for one match the fuller one stays, in the first one's place.
    entries = [*one["matches"], *other["matches"]]
    fullest = {entry["id"]: entry for entry in sorted(entries, key=_moves_counted)}
    matches = [fullest[name] for name in dict.fromkeys(entry["id"] for entry in entries)]
    mistakes = {
        mistake.get("key") or repr(mistake): mistake
        for mistake in [*other["mistakes"], *one["mistakes"]]
        if mistake.get("key") not in settled
    }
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
        "mistakes": list(mistakes.values())[:MISTAKES_KEPT],
        "settled": list(settled)[-SETTLED_KEPT:],
        **({"results": list(results.values())[-RESULTS_KEPT:]} if results else {}),
    }


def _answers(one: Sequence[int], other: Sequence[int], shared: Sequence[int]) -> list[int]:
    return [max(a, b, a + b - both) for a, b, both in zip(one, other, shared, strict=True)]


def _moves_counted(entry: Data) -> int:
    return sum(moves for moves, _loss in entry["skills"].values())
