"""The bot that plays a network's top move, and which rules a network fits."""

import inspect
from functools import cache
from pathlib import Path

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file
from kibitz.base.text import Joined, Text, _, either
from kibitz.bots.analysis import seat_to_move
from kibitz.bots.network import Network, answer, questions_for
from kibitz.bots.network_file import read_network
from kibitz.bots.questions import Questions
from kibitz.core.chance import Rng
from kibitz.core.game import Game
from kibitz.core.registry import game_class, mods_of
from kibitz.core.state import State
from kibitz.core.view import View, dealer_of


def misfit(network: Network, game: Game) -> Text | None:
    """Why a network cannot play these rules, if it cannot."""
    if type(game) is not type(network.game):
        return _unlike(network.game.name, (mods_of(game) or [game.name])[0])
    if network.all_rules:
        return None
    if game.players not in network.table_sizes:
        return _unlike(Joined(["players =", either(network.table_sizes)]), game.players)
    learned, played = network.game.rules, game.rules
    for option in game.options:
        if option.name in game.learned_options and learned[option.name] != played[option.name]:
            old, new = option.spell(learned[option.name]), option.spell(played[option.name])
            return _unlike(f"{option.name} = {old}", new)
    return None


def _unlike(learned: object, played: object) -> Text:
    return _("It has learned {learned}, not {played}.", learned=learned, played=played)


@cache
def _shipped(name: str) -> Network | None:
    path = Path(inspect.getfile(game_class(name))).with_name("network.safetensors")
    return read_network(path) if path.exists() else None


def shipped_network(game: Game) -> Network | None:
    """A mod's game has none, but a mod's preset has its game's."""
    is_built_in = type(game).__module__.startswith("kibitz.games.")
    return _shipped(game.name) if is_built_in else None


def needed_network(game: Game) -> Network:
    if network := shipped_network(game):
        return network
    complaint = _("net has no network for {game}.", game=game.title)
    advice = _("Choose master, which plays any rules, or make one with kibitz train.")
    raise KibitzError(Joined([complaint, advice]))


def first_thought(network: Network, questions: Questions, state: State, seat: int) -> None:
    """Have the network answer one position. Any deal will do, as features read no hidden card."""
    questions.clear()
    questions.ask(state, seat, state.legal(seat))
    answer(network.weights, questions)


class Net:
    """Plays the network in a file, or else the shipped one for the rules in force."""

    def __init__(self, path: str | None = None) -> None:
        self.name = path or "net"
        self._own = None if path is None else read_network(Path(path).expanduser())
        self._ready: tuple[Game, Network, Questions] | None = None

    def network_for(self, game: Game) -> Network:
        if self._own is None:
            return needed_network(game)
        if reason := misfit(self._own, game):
            complaint = _("This network is for other rules.")
            raise KibitzError(in_file(self.name, Joined([complaint, reason])))
        return self._own

    def choose(self, view: View) -> str:
        seat = seat_to_move(view)
        if self._ready is None or self._ready[0] != view.game:
            self._ready = view.game, self.network_for(view.game), questions_for(view.game)
        if len(view.legal) == 1:
            return view.legal[0]
        game, network, questions = self._ready
        first_thought(network, questions, dealer_of(view).deal(Rng(0)), seat)
        return game.moves[questions.moves.items[questions.best(0)]]

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_ready": None}

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"
