"""A score pad as the page draws it, in the reader's language."""

from kibitz.base.text import Name, Text, Voice, _, _n
from kibitz.core.score_pad import Question, ScorePad
from kibitz.pad.changes import Correct, correction
from kibitz.pad.hands import number_of, ranks_left
from kibitz.pad.rounds import Asked, answers_of, entries_of, next_question, other_hands
from kibitz.pad.sheet import Round, Sheet
from kibitz.pad.state import Pad
from kibitz.page.screen import Json


def voice_for(pad: Pad, voice: Voice) -> Voice:
    return voice.with_names([name or voice(Name(seat)) for seat, name in enumerate(pad.names)])


def drawn_sheet(sheet: Sheet, voice: Voice) -> Json:
    """`voice` has the pad's names."""
    pad, scorer = sheet.pad, sheet.scorer
    current = None if sheet.in_play is None else sheet.rounds[sheet.in_play]
    question = current and next_question(current.asked)
    remark = sheet.lines[-1].remark if sheet.lines and not (current and current.entries) else None
    return {
        "n": pad.changes,
        "game": pad.game,
        "rules": pad.rules,
        "title": voice(scorer.game.title),
        "names": list(voice.names),
        "rounds": [_row(one, sheet, voice) for one in sheet.rounds],
        "planned": scorer.rounds,
        "totals": sheet.totals,
        "ranks": sheet.ranks,
        "scored": len(sheet.lines),
        "finished": sheet.finished,
        "stopped": pad.stopped,
        "deal": current and _deal(current, voice),
        "remark": _said(remark, voice),
        "question": current and question and _question(question, current.asked, scorer, voice),
    }


def drawn_correction(pad: Pad, draft: Correct, voice: Voice) -> Json:
    """Every question of a round, and why the draft cannot be kept, if so."""
    scorer, asked, refusal = correction(pad, draft)
    return {
        "questions": [
            _question(one.question, asked, scorer, voice)
            | {"entry": one.entry, "shown": _shown(one, scorer, voice), "wrong": bool(one.fault)}
            for one in asked
        ],
        "refusal": _said(refusal, voice),
    }


def _row(one: Round, sheet: Sheet, voice: Voice) -> Json:
    seats, line = range(len(sheet.pad.names)), one.line
    answers = answers_of(one.entries, sheet.scorer)
    notes = line.notes if line else [sheet.scorer.note(answers, seat) for seat in seats]
    return {
        "entries": one.entries,
        "dealer": one.deal and one.deal.dealer,
        "notes": [voice(note) for note in notes],
        "points": line and line.points,
        "totals": line and line.totals,
        "problem": _said(one.problem, voice),
    }


def _deal(one: Round, voice: Voice) -> str:
    assert one.deal
    dealer, starter, size = one.deal
    return voice(
        _n(
            "{dealer} deals {n} card each, {starter} starts.",
            "{dealer} deals {n} cards each, {starter} starts.",
            size,
            dealer=Name(dealer),
            starter=Name(starter),
        )
    )


def _question(question: Question, asked: list[Asked], scorer: ScorePad, voice: Voice) -> Json:
    drawn: Json = {
        "key": question.key,
        "seat": question.seat,
        "label": voice(question.label),
        "prompt": voice(question.prompt),
        "hint": _said(question.hint, voice),
    }
    if question.choices is None:
        others = other_hands(question, [one.question for one in asked], entries_of(asked))
        return drawn | {"hand": _hand(ranks_left(scorer.pack, others), scorer, voice)}
    return drawn | {
        "choices": [
            {
                "value": value,
                "label": label if isinstance(label, int) else voice(label),
                "refusal": _said(question.refusal(value), voice),
                "likely": value == question.likely,
            }
            for value, label in question.choices.items()
        ]
    }


def _hand(left: dict[str, int], scorer: ScorePad, voice: Voice) -> Json:
    """Where all cards count alike, their ranks are not worth tapping."""
    ranks = scorer.pack.ranks
    differ = len({rank.points for rank in ranks.values()}) > 1
    return {
        "largest": scorer.pack.largest_hand,
        "ranks": [
            {
                "rank": name,
                "label": _corner(card, scorer, voice),
                "points": worth,
                "left": left[name],
            }
            for name, (card, worth, _copies) in ranks.items()
            if differ
        ],
    }


def _corner(card: str, scorer: ScorePad, voice: Voice) -> str:
    return voice(_("Joker")) if card == "JK" else scorer.game.face(card, voice).rank


def _shown(one: Asked, scorer: ScorePad, voice: Voice) -> str | None:
    if one.entry is None:
        return None
    number = number_of(one.entry, scorer.pack)
    return voice((one.question.choices or {}).get(number, number))


def _said(text: Text | None, voice: Voice) -> str | None:
    return None if text is None else voice(text)
