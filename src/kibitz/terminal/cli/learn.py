"""`kibitz learn`."""

import click

from kibitz.base.errors import KibitzError
from kibitz.base.text import _
from kibitz.core.game import Game
from kibitz.terminal.cli import flags
from kibitz.terminal.cli.messages import console, say
from kibitz.terminal.cli.screen import open_app, wants_screen
from kibitz.terminal.plain.menu import choose_game


@click.command(
    help=say(_("Learn a game by lessons and drills, and see your progress.")),
    epilog=flags.examples(
        "kibitz learn wizard",
        "kibitz learn wizard --lesson 3",
        "kibitz learn wizard --drill bidding --players 5",
    ),
)
@flags.game_rules
@flags.flag("--lesson", metavar="N", help=_("Go straight to the lesson with this number or name."))
@flags.flag(
    "--drill",
    metavar="NAME",
    help=_("Go straight to a drill: mistakes, puzzles, a theme, or in Wizard bidding."),
)
@flags.seed
@flags.plain
@flags.language
def learn(
    asked: flags.GameFlags,
    lesson: str | None,
    drill: str | None,
    seed: int | None,
    plain: bool,
) -> None:
    full_screen = wants_screen(plain)
    if lesson is not None and drill is not None:
        raise KibitzError(_("Give --lesson or --drill, not both."))
    if asked == flags.GameFlags() and (lesson, drill, seed) == (None, None, None):
        if full_screen:
            from kibitz.terminal.app.home import learn_menu

            open_app(learn_menu)
            return
        if (name := choose_game(console())) is None:
            return
        asked = flags.GameFlags(name)
    game = asked.game()
    first = _first(game, lesson, drill)
    if full_screen:
        from kibitz.terminal.app.course import CourseScreen

        open_app(lambda _app: CourseScreen(game, seed, first))
    else:
        from kibitz.terminal.plain.learn import LineCourse

        LineCourse(console(), game, seed).run(first)


def _first(game: Game, lesson: str | None, drill: str | None) -> tuple[str, str] | None:
    from kibitz.coach.drills import drill_named
    from kibitz.coach.lessons import lesson_named
    from kibitz.coach.syllabus import DRILL, LESSON

    if lesson is not None:
        return LESSON, lesson_named(game, lesson).key
    return None if drill is None else (DRILL, drill_named(game, drill))
