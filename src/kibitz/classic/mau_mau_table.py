"""A game of `mau-mau` that somebody watches or takes part in."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from kibitz.base.text import Joined, Name, Voice, _, _c
from kibitz.bots.ladder import Bot, bot
from kibitz.classic.mau_mau_flags import HUMAN
from kibitz.classic.mau_mau_log import Card, GameLog, player_names, suit_name
from kibitz.classic.menu import choose
from kibitz.classic.terminal import keyboard
from kibitz.core.match import Match, notes_of
from kibitz.core.view import View
from kibitz.games.maumau.facts import MauMauFacts, facts_of

_SUITS_IN_MENU = "HDCS"


def play(
    match: Match, seats: Sequence[str], seeds: Sequence[int], voice: Voice, silent: bool
) -> int:
    """Play to the end, and give the winner's seat. Raises EOFError if the input ends first."""
    voice = voice.with_names([voice(name) for name in player_names(seats)])
    log = GameLog(match, voice, silent)
    with ExitStack() as stack:
        keys = stack.enter_context(keyboard()) if HUMAN in seats else iter(())
        players: list[Bot] = [
            Human(keys, voice) if kind == HUMAN else bot(kind, seed)
            for kind, seed in zip(seats, seeds, strict=True)
        ]
        log.catch_up()
        while not match.over:
            seat = match.to_move[0]
            log.open_turn(seat)
            match.play(seat, players[seat].choose(match.view(seat)))
            log.catch_up()
    if HUMAN in seats:
        _keep_result(match, seats, voice)
    return match.winners[0]


def _keep_result(match: Match, seats: Sequence[str], voice: Voice) -> None:
    from kibitz.store.files import inbox

    notes_of(match)["seats"] = list(seats)
    if trouble := inbox.post(match):
        print(voice(trouble), file=sys.stderr)


class Human:
    def __init__(self, keys: Iterator[str], voice: Voice) -> None:
        self._keys = keys
        self._voice = voice

    def choose(self, view: View) -> str:
        self._show_table(facts_of(view))
        playable = {move.partition(":")[0] for move in view.legal}
        fitting = [card for card in view.hand if card in playable]
        misfits = [card for card in view.hand if card not in playable]
        # With nothing left to draw, a card that fits must be played.
        labels = {"draw": _("draw a card"), "pass": _c("move", "Pass")}
        ways_out = [move for move in labels if move in view.legal]
        chosen = self._ask(
            _("{name}, choose with the arrows and Enter:", name=Name(facts_of(view)["turn"])),
            [*map(Card, fitting), *map(labels.get, ways_out)],
            [_("{card} (does not fit)", card=Card(card)) for card in misfits],
        )
        if chosen == len(fitting):
            return ways_out[0]
        card = fitting[chosen]
        if card in view.legal:
            return card
        if len(view.hand) == 1:
            return f"{card}:{card[-1]}"
        wish = self._ask(_("Wish a suit:"), [suit_name(suit) for suit in _SUITS_IN_MENU], [])
        return f"{card}:{_SUITS_IN_MENU[wish]}"

    def _show_table(self, facts: MauMauFacts) -> None:
        held = [
            Joined([Name(seat), size], ": ")
            for seat, size in enumerate(facts["hand_sizes"])
            if seat not in facts["out"]
        ]
        card = Card(facts["pile"][-1])
        if facts["wish"]:
            top = _("On top: {card}, wishing {suit}.", card=card, suit=suit_name(facts["wish"]))
            rule = _("Play the wished suit or a queen, or draw.")
        else:
            top = _("On top: {card}.", card=card)
            rule = _("Play the same suit, the same rank or a queen, or draw.")
        for line in (_("Cards held by {players}.", players=Joined(held, ", ")), top, rule):
            print(self._voice(line))

    def _ask(self, title: object, entries: Sequence[object], barred: Sequence[object]) -> int:
        say = self._voice
        return choose(self._keys, say(title), [*map(say, entries)], [*map(say, barred)])
