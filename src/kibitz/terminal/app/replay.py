"""The screen on which a record is stepped through."""

from functools import partial

from textual import events
from textual.app import ComposeResult

from kibitz.base.text import Joined, Name, _
from kibitz.matches.replay import Replay
from kibitz.matches.result import result_in_words
from kibitz.terminal.app.analysis import ANALYSE, board_screen
from kibitz.terminal.app.board import Board, Scene
from kibitz.terminal.app.cards import Painter
from kibitz.terminal.app.pages import Page, keys_page, rules_page
from kibitz.terminal.app.panels import explained_sheet
from kibitz.terminal.app.review import ReviewScreen
from kibitz.terminal.app.widgets import Key, KibitzScreen, Lines
from kibitz.terminal.app.words import BACK, REVIEW, RULES, SCORES, SHOW_KEYS
from kibitz.terminal.review_scope import of_record

KEY_BAR = (
    Key("←", _("Move"), "left"),
    Key("→", _("Move"), "right"),
    Key("↑", _("Round"), "up"),
    Key("↓", _("Round"), "down"),
    Key("V", _("Seat"), "v"),
    REVIEW,
    SHOW_KEYS,
    BACK,
)
ALL_KEYS = (
    Key("← →", _("One move back or forward")),
    Key("↑ ↓", _("One round back or forward")),
    Key("Home End", _("The start or the end")),
    Key("V", _("See it as the next seat did, or with all hands open")),
    REVIEW,
    Key(ANALYSE.sign, _("Try other moves from here, once the match is over")),
    SCORES,
    RULES,
    BACK,
)


class ReplayScreen(KibitzScreen):
    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self.replay = replay

    def compose(self) -> ComposeResult:
        yield Board()
        yield Lines(self.key_bar(KEY_BAR), id="keys")

    def on_mount(self) -> None:
        self.draw()

    def painter(self) -> Painter:
        game = self.replay.match.game
        names = self.replay.names or [self.say(Name(seat)) for seat in range(game.players)]
        return Painter(game, self.kibitz.voice.with_names(names))

    def draw(self) -> None:
        replay, view = self.replay, self.replay.view()
        where = _("Move {number} of {count}", number=replay.position, count=len(replay.moves))
        seen = _("All hands are open.")
        if replay.seat is not None:
            seen = _("As {name} sees it.", name=Name(replay.seat))
        prompt = result_in_words(view) if replay.match.over else seen
        scene = Scene(
            self.painter(), view, replay.events(), prompt, None, replay.open_hands(), where
        )
        if replay.whole.over and not replay.at_end:  # The key bar is full.
            offer = Joined([ANALYSE.sign, ANALYSE.meaning], ": ")
            scene = scene._replace(prompt=Joined([prompt, offer]), prompt_key=ANALYSE.name)
        self.query_one(Board).show(scene)

    def on_key(self, event: events.Key) -> None:
        key, replay = event.key.lower(), self.replay
        positions = {
            **dict.fromkeys(("right", "space", "enter"), replay.position + 1),
            **dict.fromkeys(("left", "backspace"), replay.position - 1),
            **dict.fromkeys(("down", "pagedown"), replay.next_round()),
            **dict.fromkeys(("up", "pageup"), replay.previous_round()),
            "home": 0,
            "end": len(replay.moves),
        }
        if not self.is_active:
            return
        if key in positions:
            replay.go_to(positions[key])
        elif key == "v":
            seats = [None, *range(replay.match.game.players), None]
            replay.seat = seats[seats.index(replay.seat) + 1]
        elif key == "question_mark":
            self.app.push_screen(keys_page(ALL_KEYS, self.kibitz.voice))
        elif key == REVIEW.name:
            asked = [] if replay.seat is None else [replay.seat]
            self.app.push_screen(ReviewScreen(lambda: of_record(replay.whole, asked)))
        elif key == ANALYSE.name and replay.whole.over:
            self.app.push_screen(board_screen(replay.whole, replay.position, replay.names))
        elif key == "r":
            self.app.push_screen(rules_page(replay.match.game, self.kibitz.voice))
        elif key == "s":
            sheet = partial(explained_sheet, self.painter(), replay.view())
            self.app.push_screen(Page(SCORES.meaning, sheet))
        elif key in ("q", "escape"):
            self.app.pop_screen()
            return
        self.draw()
