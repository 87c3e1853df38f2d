"""The bot that plays a network's top move, and which rules a network fits."""

import inspect
import sys
from functools import cache, lru_cache
from math import inf
from pathlib import Path

from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file
from kibitz.base.language import locale_language
from kibitz.base.text import Joined, Text, Voice, _, either
from kibitz.bots.analysis import PLAYOUT_POLICY, seat_to_move
from kibitz.bots.network import Network, answer, questions_for
from kibitz.bots.network_file import read_network
from kibitz.bots.questions import Questions
from kibitz.core.chance import Rng
from kibitz.core.game import Game
from kibitz.core.policy import pick
from kibitz.core.registry import game_class, mods_of
from kibitz.core.stack import Stack
from kibitz.core.state import State
from kibitz.core.view import View, dealer_of
from kibitz.modding.card_table import CardTable
from kibitz.modding.declaring import origin_of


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


def trained_path(game: Game) -> Path | None:
    """Where `kibitz train` puts a new game's network, and bots find it: beside the mod's file."""
    file = origin_of(game.state_class).path if isinstance(game, CardTable) else ""
    return Path(file).with_name(f"{game.name}.safetensors") if file else None


def _fitting(network: Network, game: Game, file: str) -> Network:
    if reason := misfit(network, game):
        complaint = _("This network is for other rules.")
        raise KibitzError(in_file(file, Joined([complaint, reason])))
    if network.mod_is_edited:
        doubt = _("The mod was edited after this training. If a rule changed, train again.")
        _tell(in_file(file, doubt))
    return network


@lru_cache(8)
def _trained(path: Path, _written_at: int) -> Network | KibitzError:
    try:
        return read_network(path, path.name)  # A server's guests need not learn its folders.
    except KibitzError as error:
        return error


def _own_network(game: Game) -> Network | None:
    path = trained_path(game)
    if path is None or not path.exists():
        return shipped_network(game)
    found = _trained(path, path.stat().st_mtime_ns)
    if isinstance(found, KibitzError):
        raise KibitzError(found.reason)
    return _fitting(found, game, path.name)


_told: set[str] = set()


def _tell(text: Text) -> None:
    """Once, to whoever started Kibitz."""
    if (words := Voice(locale_language())(text)) not in _told:
        _told.add(words)
        print(words, file=sys.stderr)


def weakness(network: Network) -> Text | None:
    """Set if its last exam shows that it would make `master` and the coach worse."""
    match network.training:
        case {"exams": [*_earlier, {"against": {"smart": {"win_rate_ci": [_low, float(high)]}}}]}:
            if high < 1 / network.game.players:
                return _("The network is still weaker than smart, so only net plays it.")
    return None


def network_of(game: Game) -> Network | None:
    """For `master`, the levels and the coach, which can do without one that does not fit."""
    try:
        network = _own_network(game)
    except KibitzError as error:
        _tell(Joined([error.reason, _("The bots and the coach do without it.")]))
        return None
    if network and (reason := weakness(network)):
        _tell(reason)
        return None
    return network


def needed_network(game: Game) -> Network:
    if network := _own_network(game):
        return network
    complaint = _("net has no network for {game}.", game=game.title)
    advice = _("Choose master, which plays any rules, or make one with kibitz train.")
    raise KibitzError(Joined([complaint, advice]))


def first_thought(network: Network, questions: Questions, state: State, seat: int) -> None:
    """Have the network answer one position. Any deal will do, as features read no hidden card."""
    questions.clear()
    questions.ask(state, seat, state.legal(seat))
    answer(network.weights, questions)


def first_scores(
    game: Game, network: Network | None, state: State, seat: int, rng: Rng, doubted: float
) -> dict[int, float]:
    """By legal move. With no network the rule of thumb's has 0, and all others `doubted`."""
    legal = state.legal(seat).to_list()
    if network is None:
        favourite = pick(game.policy(PLAYOUT_POLICY), state, seat, Stack(), rng)
        return {move: 0.0 if move == favourite else doubted for move in legal}
    first_thought(network, questions := questions_for(game), state, seat)
    return dict(zip(legal, questions.scores, strict=True))


class Net:
    """Plays the network in a file, or else the game's own."""

    def __init__(self, path: str | None = None) -> None:
        self.name = path or "net"
        self._own = None if path is None else read_network(Path(path).expanduser())
        self._ready: tuple[Game, Network, Questions] | None = None

    def network_for(self, game: Game) -> Network:
        return needed_network(game) if self._own is None else _fitting(self._own, game, self.name)

    def choose(self, view: View) -> str:
        seat = seat_to_move(view)
        if self._ready is None or self._ready[0] != view.game:
            self._ready = view.game, self.network_for(view.game), questions_for(view.game)
        if len(view.legal) == 1:
            return view.legal[0]
        game, network, questions = self._ready
        first_thought(network, questions, dealer_of(view).deal(Rng(0)), seat)
        for move in game.stalling_moves(view):
            questions.scores[questions.moves.to_list().index(game.move_numbers[move])] = -inf
        return game.moves[questions.moves.items[questions.best(0)]]

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_ready": None}

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"
