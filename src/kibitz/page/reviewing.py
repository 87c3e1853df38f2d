"""A review in jobs: `plan` it, `grade` each choice and tell its `news`, then `report` the whole."""

from typing import NamedTuple

import msgspec

from kibitz.base.text import Name, _
from kibitz.coach.grades import GRADE_NAMES
from kibitz.coach.judge import Verdict, assess
from kibitz.coach.lessons import has_lesson
from kibitz.coach.report import review_page
from kibitz.coach.review import Choice, Graded, Review, choices_in
from kibitz.coach.telling import place_of, when_of
from kibitz.coach.trials import POINTS
from kibitz.core.match import Match, moves_of, notes_of, rewound, rounds_finished
from kibitz.core.record import from_record
from kibitz.core.rewinding import after_rounds
from kibitz.matches.helping import NOT_YET
from kibitz.matches.loss import Loss
from kibitz.matches.names import HUMAN, names_in
from kibitz.matches.origin import is_imported
from kibitz.page.advice import finished, verdict_of
from kibitz.page.learning import drawn, kept, read_progress
from kibitz.page.questions import Reader, Who, WholeReview, fingerprint
from kibitz.page.screen import Json, Writer
from kibitz.table.refusals import Refusal


class PastMatch(NamedTuple):
    """A match's record as JSON, and who asks. An unfinished one shows only their seat."""

    record: str | bytes
    who: Who

    def match(self) -> Match:
        return from_record(msgspec.json.decode(self.record))


class _Scope(NamedTuple):
    match: Match
    own: int | None
    seats: list[int]
    first_round: int

    def choices(self) -> list[Choice]:
        return choices_in(self.match, self.seats, self.first_round)


class Plan(NamedTuple):
    choices: list[Choice]
    keys: list[bytes]
    """For each choice, the key under which its verdict may be cached."""
    names: list[str]
    several: bool
    """Whether more than one seat is reviewed."""
    imported: bool


def plan(past: PastMatch, asked: WholeReview, reader: Reader, most: int) -> Plan:
    scope = _scope(past, asked)
    found = scope.choices()
    if len(found) > most:
        reason = _("Kibitz reviews at most {count} choices at once.", count=most)
        raise Refusal("too_large", reason)
    keys = [fingerprint(one.view, one.move) for one in found]
    names = names_in(scope.match, reader.voice([]))
    return Plan(found, keys, names, len(scope.seats) > 1, is_imported(scope.match))


def grade(choice: Choice) -> Verdict:
    return assess(choice.view, choice.move)


def news(planned: Plan, done: int, latest: Graded | None, reader: Reader) -> bytes:
    """How far the work is, with the move that was just graded. It takes no thought."""
    if latest is None:
        return msgspec.json.encode({"done": done, "of": len(planned.choices)})
    writer = Writer(latest.choice.view.game, reader.voice(planned.names))
    move = _move(writer, latest, planned.several)
    return finished(writer, done=done, of=len(planned.choices), move=move)


def report(
    past: PastMatch, asked: WholeReview, verdicts: dict[int, Verdict], reader: Reader
) -> tuple[bytes, list[Loss]]:
    """The answer, and what the statistics keep of it. `verdicts` are by their move's number."""
    scope = _scope(past, asked)
    moves = [Graded(choice, verdicts[choice.number]) for choice in scope.choices()]
    review = Review(scope.match, scope.seats, moves, scope.first_round)
    return _told(review, scope, asked, reader), review.losses()


def _told(review: Review, scope: _Scope, asked: WholeReview, reader: Reader) -> bytes:
    names = names_in(scope.match, reader.voice([]))
    if asked.as_page:
        return msgspec.json.encode({"page": review_page(review, names, reader.voice(names))})
    writer = Writer(review.game, reader.voice(names))
    own_first = sorted(scope.seats, key=lambda seat: seat != scope.own)
    return finished(
        writer,
        own=scope.own,
        over=scope.match.over,
        complete=len(scope.seats) == review.game.players,
        players=[_player(writer, review, seat) for seat in own_first],
        legend=writer.words(review.legend()),
        places=1 if review.unit == POINTS else 2,
        game=review.game.name,
        rules=review.game.written_rules,
        themes=_themes(writer, review),
        moves=[_move(writer, one, len(scope.seats) > 1) for one in review.moves],
        dearest=[one.choice.number for one in review.dearest()],
        progress=_progress(review, scope.own, asked, reader),
    )


def position(past: PastMatch, move: int, reader: Reader) -> bytes:
    """The table before a move, as its maker saw it."""
    match = past.match()
    played = moves_of(match)
    if move >= len(played) or not (match.over or played[move][0] == _seat_of(match, past.who)):
        raise Refusal("bad_request", _("The latest match has no such position."))
    view = rewound(match, move).view(played[move][0])
    return msgspec.json.encode(drawn(view, names_in(match, reader.voice([])), reader))


def _scope(past: PastMatch, asked: WholeReview) -> _Scope:
    match = past.match()
    own, everybody = _seat_of(match, past.who), list(range(match.game.players))
    first_round = min(asked.first_round, rounds_finished(match) - 1)
    if match.over:
        seats = everybody if own is None or asked.everybody else [own]
        return _Scope(match, own, seats, max(0, first_round))
    if own is None or asked.everybody or asked.as_page or first_round < 0:
        raise Refusal("in_play", NOT_YET)
    return _Scope(after_rounds(match, rounds_finished(match)), own, [own], first_round)


def _player(writer: Writer, review: Review, seat: int) -> Json:
    summary, skills = review.summary(seat), review.game.coaching().skills
    figures = [
        (_("Skill: {kind}", kind=skills[skill]) if len(skills) > 1 else _("Skill"), -loss)
        for skill, (_moves, loss) in summary.by_skill.items()
    ]
    figures += summary.beyond_skill()
    return {
        "seat": seat,
        "name": writer.words(Name(seat)),
        "course": review.course(seat),
        "grades": [
            (grade, writer.words(name), summary.grades[grade])
            for grade, name in GRADE_NAMES.items()
            if summary.grades[grade]
        ],
        "figures": [(writer.words(label), value) for label, value in figures],
    }


def _themes(writer: Writer, review: Review) -> list[Json]:
    titles = review.game.coaching().themes
    return [
        {"key": key, "title": writer.words(titles[key]), "lesson": has_lesson(review.game, key)}
        for key, _count in review.themes(None)
    ]


def _move(writer: Writer, graded: Graded, named: bool) -> Json:
    choice, verdict = graded
    return verdict_of(writer, choice.view, verdict) | {
        "index": choice.number,
        "seat": choice.seat,
        "heading": writer.words(place_of(graded) if named else when_of(graded)),
        "win_chance": verdict.win_chance,
    }


def _progress(review: Review, own: int | None, asked: WholeReview, reader: Reader) -> Json | None:
    if own is None:
        return None
    try:
        progress = read_progress(review.game, asked.progress)
        at_table = {"table": asked.table, "match": asked.match}
        progress.note_review(review, own, at_table if asked.id is None else {"id": asked.id})
        return kept(progress, reader)
    except Refusal:
        return None  # The review is of use all the same, and the page for learning offers a reset.


def _seat_of(match: Match, who: Who) -> int | None:
    """People change seats between matches, but keep their names."""
    if not isinstance(who, str):
        return who if who in range(match.game.players) else None
    seats = list(zip(notes_of(match)["names"], notes_of(match)["seats"], strict=True))
    return seats.index((who, HUMAN)) if (who, HUMAN) in seats else None
