"""What the keeper of a pad can do to it."""

from typing import Annotated, assert_never

from msgspec import Meta, Struct
from msgspec.structs import replace

from kibitz.base.text import Text, _
from kibitz.core.score_pad import ScorePad
from kibitz.pad.rounds import Asked, ask, entries_of, following, next_question
from kibitz.pad.sheet import Sheet
from kibitz.pad.state import MOST_ROUNDS, Entries, Entry, Key, Pad, checked_names
from kibitz.table.refusals import Refusal

RoundNumber = Annotated[int, Meta(ge=0, le=MOST_ROUNDS)]


class Enter(Struct, tag="enter"):
    """Answers the next question."""

    key: Key
    entry: Entry


class Undo(Struct, tag="undo"):
    """Takes back the latest entry, with all that followed from it."""


class Correct(Struct, tag="correct"):
    round: RoundNumber
    entries: Entries


class Strike(Struct, tag="strike"):
    """Removes this round and all later ones."""

    round: RoundNumber


class Stop(Struct, tag="stop"):
    stopped: bool = True


class Rename(Struct, tag="rename"):
    names: list[str]


Change = Enter | Undo | Correct | Strike | Stop | Rename


class Sent(Struct):
    """`n` is the number of changes that its sender has seen."""

    id: Annotated[str, Meta(min_length=1, max_length=40)]
    n: int
    change: Change


def apply(pad: Pad, sent: Sent, now: float) -> Sheet:
    """Raises KibitzError. The same change again leaves the pad as it is."""
    if sent.id == pad.last_change:
        return Sheet(pad)
    if sent.n != pad.changes:
        raise Refusal("out_of_step", _("The pad has changed meanwhile. Look at it again."))
    sheet = Sheet(_changed(pad, sent.change))
    # A correction after the end does not move the evening to another day.
    ended = (pad.ended or now) if sheet.finished else pad.ended if sheet.blocked else None
    sheet.pad = replace(sheet.pad, ended=ended, changes=pad.changes + 1, last_change=sent.id)
    return sheet


def correction(pad: Pad, draft: Correct) -> tuple[ScorePad, list[Asked], Text | None]:
    """A round with other entries, and why it cannot be kept so."""
    earlier = Sheet.before(pad, draft.round)
    if earlier.in_play != draft.round:
        raise _bad_entry(_("This round cannot be changed. Look at the rounds before it."))
    asked = ask(earlier.scorer, draft.entries)
    stored = pad.rounds[draft.round] if draft.round < len(pad.rounds) else {}
    for question, entry, fault, counts in asked:
        if fault and not (counts and entry == stored.get(question.key)):
            return earlier.scorer, asked, fault
    missing = next_question(asked)
    if missing and (pad.stopped or draft.round < len(pad.rounds) - 1):
        return earlier.scorer, asked, _("An entry is missing: {question}", question=missing.prompt)
    return earlier.scorer, asked, None


def _changed(pad: Pad, change: Change) -> Pad:
    match change:
        case Enter():
            return _entered(pad, change)
        case Undo():
            return _undone(pad)
        case Correct():
            scorer, asked, refusal = correction(pad, change)
            if refusal:
                raise _bad_entry(refusal)
            return _with_round(pad, change.round, _filled_in(scorer, entries_of(asked)))
        case Strike():
            rounds = pad.rounds[: change.round]
            return replace(pad, rounds=rounds, stopped=pad.stopped and bool(rounds))
        case Stop():
            if change.stopped and not Sheet(pad).lines:
                raise _bad_entry(_("No round has been scored yet."))
            return replace(pad, stopped=change.stopped)
        case Rename():
            if len(change.names) != len(pad.names):
                raise _bad_entry(_("Every player needs a name."))
            return replace(pad, names=checked_names(change.names))
    assert_never(change)


def _entered(pad: Pad, change: Enter) -> Pad:
    sheet = Sheet(pad)
    number = sheet.in_play
    question = None if number is None else next_question(sheet.rounds[number].asked)
    if number is None or question is None or question.key != change.key:
        raise Refusal("out_of_step", _("The pad does not ask for that now."))
    if number >= MOST_ROUNDS:
        raise _bad_entry(_("A pad has room for {count} rounds.", count=MOST_ROUNDS))
    entries = sheet.rounds[number].entries | {change.key: change.entry}
    for one in ask(sheet.scorer, entries):
        if one.fault and (one.question.key == change.key or not one.counts):
            raise _bad_entry(one.fault)
    return _with_round(pad, number, _filled_in(sheet.scorer, entries))


def _undone(pad: Pad) -> Pad:
    number = len(pad.rounds) - 1
    earlier = Sheet.before(pad, number) if pad.rounds and not pad.stopped else None
    if earlier is None or earlier.in_play != number:
        raise _bad_entry(_("There is no entry to take back."))
    entries = dict(pad.rounds[number])
    entries.popitem()
    while entries and following(earlier.scorer, entries):
        entries.popitem()
    return _with_round(pad, number, entries)


def _filled_in(scorer: ScorePad, entries: Entries) -> Entries:
    while more := following(scorer, entries):
        entries = entries | more
    return entries


def _with_round(pad: Pad, number: int, entries: Entries) -> Pad:
    rounds = [*pad.rounds[:number], entries, *pad.rounds[number + 1 :]]
    return replace(pad, rounds=rounds if rounds[-1] else rounds[:-1])


def _bad_entry(reason: Text) -> Refusal:
    return Refusal("bad_entry", reason)
