"""A review in lines."""

import sys
from collections.abc import Sequence

from kibitz.base import charts
from kibitz.base.spelling import whole_number
from kibitz.base.text import Joined, Name, _, _n
from kibitz.coach import telling
from kibitz.coach.drills import MISTAKES
from kibitz.coach.lessons import has_lesson
from kibitz.coach.review import Graded, Review
from kibitz.core.game import Game
from kibitz.terminal.plain.bar import watched
from kibitz.terminal.plain.console import Console, writes_unicode
from kibitz.terminal.plain.pasting import set_flags, to_paste
from kibitz.terminal.plain.prompt import Prompt
from kibitz.terminal.plain.table import show_position
from kibitz.terminal.review_scope import ReviewScope
from kibitz.terminal.reviewing import brings_drill, note_progress, review_of

MOST_SHOWN = 10


def make_review(
    console: Console, scope: ReviewScope, jobs: int | None = None, silent: bool = False
) -> Review:
    """Each move is told as it is graded, or if `silent` a bar moves. Progress is noted."""

    def tell(moves: Sequence[Graded], total: int) -> None:
        if moves:
            console.say(telling.graded_line(moves[-1]), "  ")
        elif total:
            console.say(telling.AT_WORK)
        sys.stdout.flush()

    if silent:
        with watched() as watch:
            review = review_of(scope, lambda moves, total: watch(len(moves), total), jobs)
    else:
        review = review_of(scope, tell, jobs)
    if trouble := note_progress(scope, review):
        print(console.voice(trouble), file=sys.stderr)
    return review


def show_review(
    console: Console, scope: ReviewScope, review: Review, source: Sequence[str] = ()
) -> None:
    """`source` are the words that name the match in a command."""
    console.heading(telling.review_title(review, ", "))
    if not review.moves:
        console.say(telling.NO_CHOICES)
        return
    glyphs = charts.UNICODE if writes_unicode() else charts.ASCII
    console.say(telling.COURSE)
    for seat in review.seats:
        head, *rest = review.in_words(seat)
        console.say()
        console.say(head)
        for line in telling.graph(review, seat, min(console.width, 78), glyphs):
            print(line.rstrip())
        for sentence in rest:
            console.say(sentence, "  ")
    console.say()
    console.say(review.legend())
    dearest = review.dearest()
    console.say()
    console.say(telling.DEAREST if dearest else telling.FAULTLESS)
    for number, one in enumerate(dearest[:MOST_SHOWN], 1):
        console.heading(Joined([f"{number})", telling.place_of(one)]))
        show_position(console, one.choice.view, {})
        console.say(telling.graded_move(one.choice.view, one.verdict))
        console.say(Joined(one.verdict.reasons), "  ")
        if theme := telling.theme_line(review.game, one.verdict.theme):
            console.say(theme, "  ")
        if source and scope.match.over:
            command = to_paste("analyse", *source, "--move", str(one.choice.number + 1))
            console.advise(Joined([" ", _("Try other moves: {command}", command=command)]))
    if rest_of_them := dearest[MOST_SHOWN:]:
        console.heading(_n("{n} smaller one", "{n} smaller ones", len(rest_of_them)))
        for number, one in enumerate(rest_of_them, MOST_SHOWN + 1):
            theme = telling.theme_line(review.game, one.verdict.theme)
            console.say(Joined([f"{number})", telling.graded_line(one), theme]))
    _show_themes(console, review.game, review.themes(scope.learner))
    if brings_drill(scope, review):
        command = to_paste("learn", review.game.name, "--drill", MISTAKES)
        console.say()
        console.advise(_("Drill your mistakes: {command}", command=command))


def _show_themes(console: Console, game: Game, themes: Sequence[tuple[str, int]]) -> None:
    rules = ["--preset", game.rules["preset"], "--players", str(game.players), *set_flags(game)]
    if themes:
        console.heading(telling.TO_PRACTISE)
    for theme, count in themes:
        console.say(telling.theme_tally(game, theme, count))
        for flag in ["--lesson"] * has_lesson(game, theme) + ["--drill"]:
            console.advise("  " + to_paste("learn", game.name, flag, theme, *rules))


def review_in_lines(console: Console, scope: ReviewScope) -> int | None:
    """If the reader wants to play on from a mistake, gives how many moves came before it."""
    review = make_review(console, scope)
    show_review(console, scope, review)
    dearest = review.dearest()
    ways = [_("To play on from a mistake, type its number.")] * bool(scope.play_on)
    ways += [
        _("To try other moves at a mistake, type a and its number, as in a1.")
    ] * scope.match.over
    while dearest and ways:
        console.say()
        console.say(Joined([*ways, _("Enter alone goes on as it is.")]))
        if not (typed := Prompt(console, scope.match.view(None)).ask(Name(scope.seats[0])).lower()):
            break
        if (number := whole_number(typed.removeprefix("a").strip()) or 0) not in range(
            1, len(dearest) + 1
        ):
            continue
        moves = dearest[number - 1].choice.number
        if typed.startswith("a") and scope.match.over:
            from kibitz.terminal.plain.analysis import analyse_match

            analyse_match(console, scope.match, moves)
        elif not typed.startswith("a") and scope.play_on:
            return moves
    return None
