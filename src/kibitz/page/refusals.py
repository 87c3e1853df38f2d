"""A refusal as the page draws it."""

from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice
from kibitz.core.game import Game
from kibitz.core.prose import pieces
from kibitz.page.screen import Json, Writer
from kibitz.table.refusals import Refusal, as_refusal


class DrawnRefusal(Refusal):
    """It brings its `prose` and `faces` along, from where the game is known."""

    def __init__(self, error: KibitzError, voice: Voice, game: Game | None) -> None:
        refusal = as_refusal(error)
        super().__init__(refusal.code, refusal.reason, refusal.fatal)
        self.drawn: Json
        # Other refusals name no cards, but may quote a person who is called like one.
        if game is None or self.code != "illegal_move":
            self.drawn = {"prose": pieces(self.reason, voice, frozenset()), "faces": {}}
        else:
            writer = Writer(game, voice)
            self.drawn = {"prose": writer.prose(self.reason), "faces": writer.faces()}
