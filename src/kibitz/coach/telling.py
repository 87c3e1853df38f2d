"""Hints, verdicts and reviews as the screens tell them."""

from typing import NamedTuple

from kibitz.base.charts import UNICODE, Glyphs, chart
from kibitz.base.text import Joined, Name, Text, _, _c, _n
from kibitz.coach.grades import FAULTS, GRADE_NAMES, UNCLEAR
from kibitz.coach.hint import Hint, hint_from
from kibitz.coach.judge import Judgement, Verdict
from kibitz.coach.review import Graded, Review
from kibitz.coach.trials import POINTS, loss_unit
from kibitz.coach.words import cost, move_name
from kibitz.core.claims import Sentence, decimal
from kibitz.core.game import Game
from kibitz.core.view import View

COURSE = _("The chance to win, move by move. ^ marks a mistake.")
DEAREST = _("The dearest mistakes")
FAULTLESS = _("The coach finds no mistake.")
DOUBT = _("A move graded unclear may or may not be worse. It is not counted as a mistake.")
SO_FAR = _("Mistakes so far")
TO_PRACTISE = _("What to practise")
AT_WORK = _("The coach goes through the moves…")
NO_CHOICES = _("There was no choice to make.")
ROWS_BY_SEATS = {1: 4, 2: 3}


class Row(NamedTuple):
    move: Text
    grade: object
    loss: object
    note: object


def ranking_rows(view: View, advice: Hint) -> list[Row]:
    """The header, then a row for each move."""
    in_points = loss_unit(view.game) == POINTS
    rows = [Row(_("Move"), _("Grade"), _c("of a move", "Loss"), "")]
    for move, loss, grade, note in advice.ranking:
        size = round(loss if in_points else 100 * loss, 1)
        behind = decimal(-size) if in_points else _("{number}%", number=decimal(-size))
        shown = "?" if grade == UNCLEAR else behind if size else ""
        rows.append(Row(move_name(view, move), GRADE_NAMES[grade], shown, note or ""))
    return rows


def cost_of(game: Game, loss: float) -> Text | None:
    """One move's loss, unless it is too small to show."""
    size = loss if loss_unit(game) == POINTS else 100 * loss
    return cost(game, loss) if round(size, 1) else None


def theme_line(game: Game, theme: str | None) -> Text | None:
    return _("Theme: {title}", title=game.coaching().themes[theme]) if theme else None


def theme_tally(game: Game, theme: str, count: int) -> Text:
    return Joined([game.coaching().themes[theme], _n("{n} move", "{n} moves", count)], ": ")


def objection(view: View, advice: Hint) -> Text | None:
    """Says against which move a hint's reasons argue."""
    for move, loss, grade, _note in advice.ranking:
        if move == advice.against and grade in FAULTS:
            lost = cost(view.game, loss)
            return _("Why {move} is worse ({amount}):", move=move_name(view, move), amount=lost)
    return None


def argued(view: View, advice: Hint) -> list[Text]:
    """A hint's words, in paragraphs."""
    reasons = Joined([objection(view, advice), *advice.reasons]) if advice.reasons else None
    doubted = [one.move for one in advice.ranking if one.grade == UNCLEAR]
    doubt = DOUBT if doubted and advice.against not in doubted else None
    return list(filter(None, [reasons, theme_line(view.game, advice.theme), doubt]))


def hint_beside(view: View, verdict: Verdict) -> Hint:
    return hint_from(Judgement(view), verdict.move)


def advised(view: View, advice: Hint) -> Text:
    return _("Hint: {move}", move=move_name(view, advice.ranking[0].move))


def graded_move(view: View, verdict: Verdict) -> Text:
    move, grade = move_name(view, verdict.move), GRADE_NAMES[verdict.grade]
    if verdict.move == verdict.best:
        return _("The best move: {move}.", move=move)
    best = move_name(view, verdict.best)
    if verdict.grade == UNCLEAR:
        return _("Unclear: {move}. The coach's choice: {best}.", move=move, best=best)
    if verdict.is_sound:
        if slight := cost_of(view.game, verdict.loss):
            move = Joined([move, Joined(["(", slight, ")"], "")])
        return _("A good move: {move}. The coach's choice: {best}.", move=move, best=best)
    return _(
        "{grade}: {move} ({amount}). Better: {best}.",
        move=move,
        grade=Sentence(grade),
        amount=cost(view.game, verdict.loss),
        best=best,
    )


def explained(view: View, verdict: Verdict) -> Text:
    theme = theme_line(view.game, verdict.theme)
    return Joined([graded_move(view, verdict), *verdict.reasons, theme])


def when_of(one: Graded) -> Text:
    view = one.choice.view
    if view.game.rounds_are_deals and view.game.is_one_deal():  # Its heading never changes.
        return _("Move {number}", number=one.choice.number + 1)
    return view.game.table(view).heading


def place_of(one: Graded) -> Text:
    return Joined([when_of(one), Name(one.choice.seat)], ", ")


def graded_line(one: Graded) -> Text:
    return Joined([place_of(one), graded_move(one.choice.view, one.verdict)], " - ")


def review_title(review: Review, separator: str) -> Text:
    rounds = {one.choice.round for one in review.moves}
    part = None
    if len(rounds) == 1 and not review.match.over:
        part = review.game.table(review.moves[0].choice.view).heading
    return Joined([_("Review"), review.game.title, part], separator)


def graph(review: Review, seat: int, width: int, glyphs: Glyphs = UNICODE) -> list[str]:
    """The seat's chance to win as rows of bars, over a row that marks its mistakes."""
    course = review.course(seat)
    if not course or not review.moves:
        return []
    first = review.moves[0].choice.number
    span = max(course[-1][0], review.moves[-1].choice.number) - first + 1
    rows, steps, width = ROWS_BY_SEATS.get(len(review.seats), 2), len(glyphs.steps) - 1, width - 6

    def column_of(number: int) -> int:
        return (number - first) * width // span

    heights = [course[0][1]] * width
    for number, chance in course:
        heights[column_of(number) :] = [chance] * (width - column_of(number))
    levels = [max(1, round(height * rows * steps)) for height in heights]
    lines = [f"{label:>4} |{cells}" for label, cells in chart(levels, rows, "0%", "100%", glyphs)]
    faults = {
        column_of(choice.number)
        for choice, verdict in review.moves
        if choice.seat == seat and verdict.is_clear_mistake
    }
    marks = "".join("^" if column in faults else " " for column in range(width))
    return [*lines, " " * 6 + marks] if faults else lines
