"""A game with its rules settled: what a game's folder declares to the rest of Kibitz."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from kibitz.base.errors import RulesError
from kibitz.base.spelling import LONGEST_MOVE, squeezed
from kibitz.base.text import Joined, Text, Voice, _, quoted
from kibitz.core.chance import Shuffles
from kibitz.core.coaching import Coaching
from kibitz.core.data_types import ViewFacts
from kibitz.core.encoding import Observer
from kibitz.core.faces import CardName
from kibitz.core.features import Features
from kibitz.core.log import Event
from kibitz.core.match import Match, missing_card
from kibitz.core.options import Group, Length, Number, Option, Preset, settle
from kibitz.core.policy import Policy
from kibitz.core.registry import Origin, is_registered, make_game, origins_of
from kibitz.core.score_pad import ScorePad
from kibitz.core.scorekeeping import Scorekeeping
from kibitz.core.seeds import seed_or_secret
from kibitz.core.slips import Slips
from kibitz.core.state import Rules, State
from kibitz.core.table_layout import Face, Section, TableLayout
from kibitz.core.view import View

if TYPE_CHECKING:
    from kibitz.core.position_entry import PositionEntry


class Measure(NamedTuple):
    """A seat's tally number `counts`, as a share of its tally `per`, or else for each match."""

    key: str
    label: Text
    counts: int
    per: int | None = None


class Game:
    """A game with its rules settled. `kibitz.game` makes one."""

    name: ClassVar[str]
    title: ClassVar[Text]
    summary: ClassVar[Text]
    options: ClassVar[Sequence[Option]]
    presets: ClassVar[Mapping[str, Preset]]
    """The default comes first."""
    own_names: ClassVar[Mapping[str, Text]] = {}
    """The presets that players know as games of their own. Menus offer them by these names."""
    option_groups: ClassVar[Sequence[Group]] = ()
    """How forms arrange the options. Those in no group come last."""
    usual_options: ClassVar[Sequence[str]] = ()
    """The few that families change most, which forms show first."""
    later_options: ClassVar[Sequence[str]] = ()
    """Those that the first release lacked. See `written_rules`."""
    sheet_legend: ClassVar[Text | None] = None
    """How to read the score sheet's entries."""
    cards: ClassVar[Sequence[str]]
    """Each different card's notation, by its number."""
    declared_cards: ClassVar[Sequence[str]] = ()
    """Cards as they lie once their player has said what they count as, such as `JU:R`.

    Each has a face of its own, and may stand in zones, events and texts.
    """
    moves: Sequence[str]
    """Each move's notation, by its number. A game may append to them under some rules."""
    state_class: ClassVar[type[State]]
    facts_type: ClassVar[type] = ViewFacts
    """The TypedDict that a view from outside must fit."""
    policies: ClassVar[Mapping[str, type[Policy]]] = {}
    rival_policy: ClassVar[str] = "smart"
    """The rule of thumb by which a coach with no network expects the other seats to play."""
    features: ClassVar[Callable[[], Features] | None] = None
    """What a network is told. Without them a game has no networks."""
    learned_options: ClassVar[Sequence[str]] = ()
    """The options that change the game too much for a network that learned one set of rules."""
    practice_values: ClassVar[Mapping[str, Sequence[object]]] = {}
    """For a network of all rules: what to draw an option from, if not evenly from its choices."""
    horizon: ClassVar[int] = 2
    """After how many of its own choices `master` lets the network's value end a playout."""
    playout_cost: ClassVar[int] = 1
    """How many compiled playouts take as long as one of this game's. The coach budgets by it."""
    short_values: ClassVar[Mapping[str, Sequence[object]]] = {}
    """For random options: values to pick from, where others would make matches long."""
    showcase: ClassVar[Sequence[str]] = ()
    """A few cards that picture the game."""
    measures: ClassVar[Sequence[Measure]] = ()
    rounds_are_deals: ClassVar[bool] = True
    """False where a round is one short exchange, and the cards carry over to the next."""
    facts_by_suit: ClassVar[Mapping[str, Sequence[str]]] = {}
    """The facts of a view that list for each seat one entry a suit, with the suits' order."""

    move_numbers: dict[str, int]
    card_names: ClassVar[frozenset[str]]
    _typed_moves: ClassVar[dict[str, int]]
    _typed_cards: ClassVar[dict[str, int]]

    def __init_subclass__(cls) -> None:
        moves, cards = getattr(cls, "moves", ()), getattr(cls, "cards", ())
        cls.move_numbers = {move: number for number, move in enumerate(moves)}
        cls.card_names = frozenset([*cards, *cls.declared_cards])
        cls._typed_moves = {squeezed(move): number for number, move in enumerate(moves)}
        cls._typed_cards = {squeezed(card): number for number, card in enumerate(cards)}

    def __init__(self, rules: Mapping[str, object] | None = None) -> None:
        self._rules = settle(self.options, self.presets, rules or {})
        self.complete(self._rules)
        self.players: int = self._rules["players"]

    @property
    def rules(self) -> Rules:
        """Every option's value, and the preset."""
        return {name: v.copy() if type(v) is list else v for name, v in self._rules.items()}

    @property
    def written_rules(self) -> Rules:
        """For files and views, which stay as released: later options are left out while off."""
        return {name: v.copy() if type(v) is list else v for name, v in self._written.items()}

    @cached_property
    def _written(self) -> Rules:
        preset = self.presets[self._rules["preset"]].values
        later = {one.name: one.default for one in self.options if one.name in self.later_options}
        off = {name for name in later.keys() - preset.keys() if self._rules[name] == later[name]}
        return {name: value for name, value in self._rules.items() if name not in off}

    @property
    def moves_in_use(self) -> Sequence[str]:
        """The environment's actions: `moves`, without those that only a rule that is off adds."""
        return self.moves

    def start(self, seed: int | None = None, shuffles: Iterable[Iterable[str]] = ()) -> Match:
        """Deal a new match. `shuffles` stacks the deck: for each shuffle its cards, top first.

        Raises RulesError if a stacked card does not exist, or not that often.
        """
        chance = Shuffles(seed_or_secret(seed), self.read_shuffles(shuffles))
        match = Match.begin(self, chance)
        # What no shuffle of this pack could give is refused now, not when its turn comes.
        for number, cards in enumerate(chance.stacked):
            for card in Counter(cards) - Counter(chance.made[0]):
                raise RulesError(missing_card(self, number, card, chance.made[0].count(card)))
        return match

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._rules == other._rules

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((type(self), str(self._rules)))

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[object, ...]]:
        if is_registered(self) and (origins := origins_of(self)):
            return _modded_game, (origins, self.name, self.rules)
        return type(self), (self.rules,)

    def __repr__(self) -> str:
        return f"<Game {self.name}, {self._rules['preset']}, {self.players} players>"

    # Rules

    def complete(self, rules: Rules) -> None:
        """Fill in options that depend on others, and raise RulesError where they clash."""

    def new_state(self) -> State:
        return self.state_class(self._rules)

    def policy(self, name: str) -> Policy:
        """The rule of thumb of that name. A game that has none plays at random."""
        return self.policies.get(name, Policy)()

    def odds(self, view: View) -> dict[int, list[float]]:
        """What rivals' play suggests, short of proof: for a place, a weight for each card."""
        return {}

    def rival_model(self, view: View) -> str | None:
        """The rule of thumb that the rivals' play so far resembles, if more than a network's."""
        return None

    def stalling_moves(self, view: View) -> Sequence[str]:
        """Moves that a network does without here, as they could go in a circle. Never all."""
        return ()

    def is_one_deal(self) -> bool:
        """Whether nothing counts but who wins the cards that are on the table."""
        return not self.rounds_are_deals

    def alike_suits(self) -> Sequence[str]:
        """The letters of the suits that could be exchanged without changing the rules in force."""
        return ()

    def slips(self) -> Slips:
        return Slips()

    def coaching(self) -> Coaching:
        return Coaching(self)

    def scorekeeping(self) -> Scorekeeping:
        return Scorekeeping(self)

    def score_pad(self) -> ScorePad | None:
        """A blank one, if the game can be scored for people who play with real cards."""
        return None

    def position_entry(self) -> "PositionEntry | None":
        """A blank one, if a position from a game with real cards can be entered."""
        return None

    def lengths(self) -> list[Length]:
        """From short to long, for this preset and number of players."""
        return []

    def length(self) -> int | None:
        """Which of `lengths` this is, if any."""
        rules = self._rules.items()
        return next(
            (n for n, one in enumerate(self.lengths()) if one.values.items() <= rules), None
        )

    @classmethod
    def table_sizes(cls) -> range:
        players = next(option for option in cls.options if option.name == "players")
        assert isinstance(players, Number)
        return range(players.low, players.high + 1)

    def resized(self, players: int) -> "Game":
        """The same house rules for another table. A half match stays a half match."""
        kind, length, rules = type(self), self.length(), {**self._rules, "players": players}
        if length is not None:
            usual = [
                kind({"preset": rules["preset"], "players": n}) for n in (self.players, players)
            ]
            before, after = (game.lengths()[length].values for game in usual)
            rules |= after if before != after else {}
        return kind(rules)

    def house_rules(self) -> Rules:
        """The options that differ from the preset."""
        usual = type(self)({"preset": self._rules["preset"], "players": self.players})._rules
        return {name: value for name, value in self.rules.items() if value != usual[name]}

    def spelled_house_rules(self) -> str:
        changed = self.house_rules()
        return ", ".join(
            f"{o.name}={o.spell(changed[o.name])}" for o in self.options if o.name in changed
        )

    def full_title(self) -> Text:
        return Joined([self.title, self.presets[self._rules["preset"]].title], ": ")

    # Notation

    def read_move(self, text: str) -> int | None:
        """The number of a move in any accepted spelling, or None."""
        if len(text) > LONGEST_MOVE:
            return None
        return self._typed_moves.get(squeezed(text))

    def read_card(self, text: object) -> int | None:
        if not isinstance(text, str) or len(text) > LONGEST_MOVE:
            return None
        return self._typed_cards.get(squeezed(text))

    def write_shuffles(self, orders: Iterable[Iterable[int]]) -> list[list[str]]:
        return [[self.cards[card] for card in order] for order in orders]

    def read_shuffles(self, shuffles: Iterable[Iterable[str]]) -> list[list[int]]:
        if not _is_list(shuffles):
            raise RulesError(_("shuffles must be a list of lists of cards."))
        stacked = []
        for number, cards in enumerate(shuffles, 1):
            if not _is_list(cards):
                raise RulesError(_("shuffles must be a list of lists of cards."))
            stacked.append([self._stacked_card(card, number) for card in cards])
        return stacked

    def _stacked_card(self, text: object, shuffle: int) -> int:
        card = self.read_card(text)
        if card is None:
            raise RulesError(
                _(
                    "Shuffle {number}: {card} is not a card of this game.",
                    number=shuffle,
                    card=quoted(text),
                )
            )
        return card

    def observer(self) -> Observer:
        """How what a seat knows becomes an environment's observation."""
        raise RulesError(_("{game} has no observation for an environment.", game=self.title))

    def soundness(self, view: View) -> dict[str, bool]:
        """For a view from outside: by key, whether its facts are as the engine needs them."""
        return {}

    def open_cards(self, view: View) -> list[str]:
        """Every card that is in no hidden place. With it the contract finds a lost card."""
        raise NotImplementedError

    # Words and pictures. They come from views and events alone, so they cannot give a card away.

    def refusal(self, view: View, move: str) -> Text | None:
        """Why a seat that is to move may not make this move, which may be misspelt."""
        return None

    def narrate(self, event: Event) -> Text | None:
        raise NotImplementedError

    def table(self, view: View) -> TableLayout:
        raise NotImplementedError

    def guide(self) -> list[Section]:
        """How to play under the rules in force."""
        raise NotImplementedError

    def choices(self, option: Option) -> Mapping[Any, object] | None:
        """What a form offers for an option under the rules in force."""
        return option.choices()

    def face(self, card: str, voice: Voice) -> Face:
        return CardName(card).face(voice)

    def round_note(self, ending: Event) -> Text | None:
        """How a round ended, apart from each seat's cards and points."""
        return None

    def round_detail(self, ending: Event, seat: int) -> str:
        """What earned a seat its points in a finished round, in a few characters."""
        return ""

    def sheet_entry(self, line: Event, seat: int) -> str:
        """What a seat's column on the score sheet shows for a finished round."""
        return str(line["scores"][seat])


def _modded_game(origins: list[Origin], name: str, rules: Rules) -> Game:
    from kibitz.core.mod_loading import load_again

    load_again(origins)
    return make_game(name, rules)


def _is_list(value: object) -> bool:
    if type(value) is tuple:  # The default, for which the test below is slow.
        return True
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
