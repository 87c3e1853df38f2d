"""Steps through a record in lines."""

from kibitz.base.text import Joined, _
from kibitz.matches.replay import Replay
from kibitz.terminal.plain.console import Console, is_terminal
from kibitz.terminal.plain.table import show_result, show_table, tell


def replay_in_lines(console: Console, replay: Replay) -> None:
    """On a terminal the reader sets the pace. A pipe gets the whole match."""
    console = Console(console.voice.with_names(replay.names))
    if is_terminal():
        _step_through(console, replay)
        return
    _show(console, replay, 0)
    while not replay.at_end:
        round_end = replay.next_round()
        while replay.position < round_end - 1:
            tell(console, replay.match.game, replay.go_to(replay.position + 1))
        _show(console, replay, round_end)


def _show(console: Console, replay: Replay, position: int) -> None:
    tell(console, replay.match.game, replay.go_to(position))
    if replay.match.over:
        show_result(console, replay.view())
        return
    show_table(console, replay.view(), replay.open_hands())
    console.say()
    if replay.at_end:
        console.say(_("The record ends here, before the match does."))


def _step_through(console: Console, replay: Replay) -> None:
    keys = _("Enter: next move. b: back. n, p: next, previous round. A number: that move. q: quit.")
    if replay.whole.over:
        keys = Joined([keys, _("a: try other moves from here.")])
    console.say(keys)
    _show(console, replay, 0)
    while True:
        try:
            where = _("Move {number} of {count}", number=replay.position, count=len(replay.moves))
            typed = console.ask(where).lower()
        except EOFError:
            return
        if typed in ("q", "quit") or (not typed and replay.at_end):
            return
        here = replay.position
        steps = {
            "": here + 1,
            "b": here - 1,
            "n": replay.next_round(),
            "p": replay.previous_round(),
        }
        if typed in steps or typed.isdecimal():
            _show(console, replay, steps[typed] if typed in steps else int(typed))
        elif typed == "a" and replay.whole.over:
            from kibitz.terminal.plain.analysis import analyse_match

            analyse_match(console, replay.whole, here)
            console.say(keys)
        else:
            console.say(keys)
