"""The contract's promises in words, and how one is tried."""

from collections.abc import Callable
from typing import NamedTuple

from kibitz.base.text import Joined, Text, _
from kibitz.base.user_code import located
from kibitz.checks import hiding, playing, secrecy
from kibitz.checks.trial import BrokenError, Trial
from kibitz.core.game import Game


class Promise(NamedTuple):
    check: Callable[[Trial], None]
    words: Text


PROMISES = [
    Promise(playing.ends_with_winners, _("A match ends, and has winners only then.")),
    Promise(playing.keeps_its_cards, _("No card is lost or doubled.")),
    Promise(playing.refuses_cleanly, _("A refused move says why and changes nothing.")),
    Promise(playing.saves_and_copies, _("Saves and copies agree: a mod's data is in extras.")),
    Promise(playing.bots_finish, _("Every rule of thumb finishes a match.")),
    Promise(playing.has_words, _("Every table and event can be shown.")),
    Promise(hiding.samples_fit, _("A seat cannot tell a sample from the real match.")),
    Promise(hiding.views_travel, _("A view is plain JSON data.")),
    Promise(hiding.views_stand_still, _("A view does not change as play goes on.")),
    Promise(hiding.hides_unseen_cards, _("Unseen cards change nothing that a seat gets.")),
    Promise(hiding.bots_do_not_peek, _("No rule of thumb reads a hidden card.")),
    Promise(secrecy.shows_only_the_view, _("Prompts, counters and moves read nothing hidden.")),
    Promise(secrecy.tells_no_secret, _("No move gives a secret or a hidden choice away.")),
]


def breach(promise: Promise, kind: type[Game], matches: int) -> Text | None:
    """Where the promise first fails, if it does."""
    for seed in range(matches):
        trial = Trial(kind, seed)
        try:
            promise.check(trial)
        except Exception as error:
            game = trial.game
            rules = [game.rules["preset"], f"players={game.players}", game.spelled_house_rules()]
            where = _(
                "Seed {seed}, after {moves} moves, with {rules}.",
                seed=seed,
                moves=trial.moves_made,
                rules=", ".join(filter(None, rules)),
            )
            cause = str(error) or None if isinstance(error, BrokenError) else located(error)
            return Joined([where, cause])
    return None
