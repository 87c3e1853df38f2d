"""The analysis board in lines."""

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Name, Text, _, _c
from kibitz.coach.board import (
    LINK_USE,
    OTHER_HANDS,
    STEP_NAMES,
    Board,
    Outlook,
    Played,
    Position,
    Seen,
    Typed,
    board_of_answers,
    board_of_match,
    outlook,
)
from kibitz.coach.judge import assess
from kibitz.coach.position_link import link_to
from kibitz.coach.telling import argued, explained
from kibitz.core.match import Match, notes_of
from kibitz.core.view import facts_of
from kibitz.matches.names import shown_names
from kibitz.terminal.plain.coach import show_known, show_ranking
from kibitz.terminal.plain.console import Console
from kibitz.terminal.plain.position import change_position
from kibitz.terminal.plain.prompt import command_meant, move_meant
from kibitz.terminal.plain.rules import show_guide
from kibitz.terminal.plain.table import show_actions, show_position, show_result, show_sheet
from kibitz.terminal.together import typed_together

# Whole words, as single letters are cards in some games.
_COMMANDS: dict[str, tuple[Text, Text]] = {
    "back": (_c("command", "back"), STEP_NAMES["back"]),
    "forward": (_c("command", "forward"), STEP_NAMES["forward"]),
    "coach": (_c("command", "coach"), _("Let the coach play its move")),
    "match": (_c("command", "match"), STEP_NAMES["match"]),
    "deal": (_c("command", "deal"), STEP_NAMES["deal"]),
    "seat": (_c("command", "seat"), _("The next seat, while several are to move")),
    "hands": (_c("command", "hands"), OTHER_HANDS),
    "edit": (_c("command", "edit"), _("Edit a position that was entered")),
    "link": (_c("command", "link"), _("Share this position")),
    "known": (_c("command", "known"), _("Show what you could have remembered")),
    "scores": (_c("command", "scores"), _("Score sheet")),
    "rules": (_c("command", "rules"), _("Rules")),
    "quit": (_c("command", "quit"), _("Close")),
}
_USELESS = {
    Played: ("deal", "edit"),
    Seen: ("match", "hands", "edit"),
    Typed: ("match", "hands"),
}
_SHORT_FORMS = {"-": "back", "+": "forward"}


def analyse_match(console: Console, match: Match, moves: int) -> None:
    """For a finished match, after so many of its moves."""
    names = shown_names(notes_of(match).get("names"))
    LineBoard(console, Position(board_of_match(match, moves), names)).run()


class LineBoard:
    def __init__(self, console: Console, position: Position) -> None:
        self.console = console
        self.position = position
        self.outlook: Outlook | None = None

    def run(self) -> None:
        """Until the reader quits, or the input ends."""
        self._show()
        words = Joined([word for word, _meaning in self._commands().values()], ", ")
        self.console.say(_("Type a move or its number. Also: {commands}.", commands=words))
        while True:
            try:
                typed = self.console.ask(Name(self.position.seat))
                if (command := self._command_in(typed)) == "quit":
                    return
                if board := self._carry_out(command, typed):
                    self.position, self.outlook = self.position.changed_to(board), None
                    self._show()
            except KibitzError as error:
                self.console.say(error.reason)
            except EOFError:
                return

    def _commands(self) -> dict[str, tuple[Text, Text]]:
        useless = _USELESS[type(self.position.board.start)]
        return {name: texts for name, texts in _COMMANDS.items() if name not in useless}

    def _command_in(self, typed: str) -> str | None:
        spoken = {self.console.voice(word): name for name, (word, _meaning) in _COMMANDS.items()}
        known = {name: name for name in _COMMANDS} | spoken | _SHORT_FORMS
        return known.get(typed.lower()) or command_meant(self.console, typed)

    def _carry_out(self, command: str | None, typed: str) -> Board | None:
        console, position, view = self.console, self.position, self.position.view
        steps = {str(step): board for step, board in position.steps().items()}
        match command:
            case None if typed:
                return self._after(move_meant(typed, view.game.table(view), view.game))
            case None | "hint":
                self._show()
            case "coach" if self.outlook:
                return position.after(self.outlook.advice.ranking[0].move)
            case "hands" if position.hands():
                console.grid(
                    [(Name(seat), Joined(hand)) for seat, hand in position.hands().items()]
                )
            case "edit" if isinstance(start := position.board.start, Typed):
                unnamed = Console(console.voice.with_names([]))
                entered = change_position(unnamed, view.game, start.answers)
                return board_of_answers(view.game, entered.answers)
            case "link":
                link = link_to(position.board)
                console.say(LINK_USE)
                console.advise(link)
            case "known":
                show_known(console, view)
            case "scores" if command in self._commands():
                show_sheet(console, view)
            case "rules":
                show_guide(console, view.game)
            case "help":
                console.say(_("Type a move's number, or the move as it is written in the list."))
                console.grid(list(self._commands().values()))
            case _ if command in steps:
                return steps[command]
            case _:
                console.say(_("That is not possible now."))
        return None

    def _after(self, typed: str) -> Board:
        """Several cards in one line are a move each."""
        move, together = typed_together(self.position.view, typed)
        position = Position(self.position.after(move))
        while following := together.go_on(position.view):
            position = Position(position.after(following))
        return position.board

    def _show(self) -> None:
        voice = self.console.voice
        self.console = Console(voice.with_names(self.position.names(voice)))
        console, position, view = self.console, self.position, self.position.view
        if position.last:
            before, move = position.last
            told = explained(before, assess(before, move))
            console.say(Joined([Name(before.seat or 0), told], " - "))
        if facts_of(view)["over"]:
            show_result(console, view)
        else:
            console.heading(position.heading or view.game.table(view).heading)
            table = show_position(console, view, {})
            console.say(Joined([Joined([position.where(), "."], ""), *position.remarks()]))
        if caution := position.caution():
            console.say(caution)
        if view.legal:
            self.outlook = seen = self.outlook or outlook(view)
            console.say()
            console.say(seen.in_words(view))
            show_ranking(console, view, seen.advice)
            for paragraph in argued(view, seen.advice):
                console.say(paragraph)
            console.say()
            show_actions(console, table)
