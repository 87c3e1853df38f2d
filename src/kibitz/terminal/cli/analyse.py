"""`kibitz analyse`."""

from typing import TYPE_CHECKING

import click

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import find
from kibitz.base.text import _
from kibitz.core.game import Game
from kibitz.core.match import notes_of
from kibitz.core.position_entry import form_for
from kibitz.core.registry import names_to_play
from kibitz.matches.names import shown_names
from kibitz.store.files import saved_games
from kibitz.terminal.cli import flags, position_flags
from kibitz.terminal.cli.messages import console, say
from kibitz.terminal.cli.screen import open_app, wants_screen
from kibitz.terminal.cli.stored import database, match_meant

if TYPE_CHECKING:
    from kibitz.coach.board import Board


@click.command(
    help=say(
        _(
            "Try moves and see the coach's view: in a finished match, in a position from a link, "
            "or in one of GAME that you enter. The default is the match that you finished last."
        )
    ),
    epilog=flags.examples(
        "kibitz analyse night.json --move 12",
        'kibitz analyse wizard --position "hand=R13 Z B2 trump=G seat=2 bids=1"',
    ),
)
@flags.game_rules
@position_flags.position
@flags.flag(
    "--move", type=click.IntRange(1), metavar="N", help=_("Begin before this move of a match.")
)
@flags.plain
@database
@flags.language
def analyse(
    asked: flags.GameFlags,
    answers: dict[str, str],
    move: int | None,
    plain: bool,
    db: str | None,
) -> None:
    from kibitz.coach.board import board_of_match
    from kibitz.coach.position_link import MARK, board_in

    name = asked.name
    if asked.has_rules or asked.players or answers or (name and find(name, names_to_play())):
        if move is not None:
            raise KibitzError(_("--move needs a finished match."))
        _enter(asked.game(), answers, plain)
    elif name and MARK in name:
        if move is not None:
            raise KibitzError(_("A link brings its own move: leave --move out."))
        _open(board_in(name), [], plain)
    else:
        match = match_meant(name or saved_games.last_finished(), db)
        made = move - 1 if move else 0
        _open(board_of_match(match, made), shown_names(notes_of(match).get("names")), plain)


next(one for one in analyse.params if one.name == "name").metavar = "[GAME|FILE|ID|LINK]"


def _enter(game: Game, answers: dict[str, str], plain: bool) -> None:
    from kibitz.coach.board import board_of_answers
    from kibitz.terminal.plain.position import ask_position
    from kibitz.terminal.position_words import in_notation

    answers = in_notation(game, console().voice, answers)
    if wants_screen(plain) and form_for(game, answers).first_open():
        from kibitz.terminal.app.analysis import entry_screen

        open_app(lambda app: entry_screen(app, game, answers))
    else:
        _open(board_of_answers(game, ask_position(console(), game, answers).answers), [], plain)


def _open(board: "Board", names: list[str], plain: bool) -> None:
    from kibitz.coach.board import Position

    position = Position(board, names)
    if wants_screen(plain):
        from kibitz.terminal.app.analysis import BoardScreen

        open_app(lambda _app: BoardScreen(position))
    else:
        from kibitz.terminal.plain.analysis import LineBoard

        LineBoard(console(), position).run()
