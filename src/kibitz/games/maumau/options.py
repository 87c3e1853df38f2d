"""Mau-Mau's options and presets, and the combinations that cannot be played."""

from collections.abc import Mapping
from typing import Any

from kibitz.base.errors import RulesError
from kibitz.base.text import _, _c, _n
from kibitz.core.faces import RankName
from kibitz.core.options import Choice, Flag, Group, Length, Number, Option, Preset, players_option
from kibitz.core.prose import ByScreen
from kibitz.core.state import Rules
from kibitz.games.maumau.notation import LONG_RANKS, packs_in_play, ranks_in_pack

MOST_PLAYERS = 32
MOST_PACKS = 32
LARGEST_HAND = (52 * MOST_PACKS - 1) // 2
POWER_OPTIONS = ("draw_rank", "skip_rank", "wild_rank", "ace_round", "again_rank")
"""These give a rank a power, as `reverse_rank` does under `direction_change`."""
RANK_OPTIONS = (*POWER_OPTIONS, "reverse_rank", "last_card_ban")


def _ranks(ranks: list[str], either_pack: bool = False) -> dict[str, object]:
    return {"none": _c("no rank", "none")} | {rank: RankName(rank, either_pack) for rank in ranks}


# fmt: off
OPTIONS: list[Option] = [
    players_option(2, 2, MOST_PLAYERS),
    Choice("deck_size", 32, {32: _("32 cards, seven to ace"), 52: _("52 cards")},
           _("Pack"), _("How many cards a pack has.")),
    Number("hand_size", 5, 1, LARGEST_HAND,
           _("Cards dealt"), _("How many cards each player starts with.")),
    Number("players_per_deck", 5, 1, MOST_PLAYERS,
           _("Players per pack"), _("How many players one pack serves before another is added.")),
    Number("decks", 0, 0, MOST_PACKS,
           _("Packs"), _("How many packs are used. With 0 it depends on the number of players.")),
    Choice("draw_rank", "7", _ranks(LONG_RANKS),
           _("Penalty card"), _("The rank that makes the next player draw cards.")),
    Flag("stack_penalty", True,
         _("Penalties add up"), _("Another penalty card passes a penalty on and adds to it.")),
    Flag("play_after_penalty", True,
         _("Play after a penalty"), _("Taking a penalty does not end the turn.")),
    Flag("final_penalty", True,
         _("Final penalty"), _("A penalty card that ends a round still makes a player draw.")),
    Choice("skip_rank", "8", _ranks(LONG_RANKS),
           _("Skip card"), _("The rank that makes the next player miss a turn.")),
    Flag("answer_skip", False,
         _("Pass a skip on"), _("A card of the same rank passes a skip on.")),
    Choice("wild_rank", "J", _ranks(LONG_RANKS),
           _("Wild card"), _("The rank that fits any card and wishes a suit.")),
    Flag("wild_on_wild", False,
         _("Wild on wild"), _("A wild card may be played on another.")),
    Flag("first_wish", True,
         _("First wish"), _("If a wild card is turned up, the first player wishes a suit.")),
    Flag("direction_change", False,
         _("Reversals"), _("One rank, usually the nine, reverses the direction of play.")),
    Choice("ace_round", "none", _ranks(["A", "K", "Q"]),
           _("Ace round"), _("The rank that can open a round in which no other rank fits.")),
    Flag("free_draw", True,
         _("Free draw"), _("A player may draw even though a card fits.")),
    Flag("play_drawn", False,
         _("Play a drawn card"), _("A card that was just drawn may be played at once.")),
    Flag("early_reshuffle", False,
         _("Early reshuffle"), _("The pile is reshuffled as soon as the stock is empty.")),
    Number("mau_penalty", 0, 0, 52,
           _("Mau penalty"), _("Cards to draw for not calling mau. With 0 nobody has to call.")),
    Flag("play_to_end", False,
         _("Play to the end"), _("A round goes on until only one player has cards.")),
    Flag("card_points", True,
         _("Card points"), _("Cards left in hand count by their rank instead of 1 each.")),
    Flag("wild_doubles", True,
         _("Wild card doubles"), _("A wild card that ends a round doubles its points.")),
    Number("points_limit", 0, 0, 10_000,
           _("Points limit"), _("The total that ends the match. With 0 there is one round.")),
    Number("move_limit", 2000, 1, 100_000,
           _("Move limit"), _("After so many moves a round is scored as it stands.")),
]
LATER_OPTIONS: list[Option] = [
    Number("penalty_cards", 2, 1, 5,
           _("Size of a penalty"), _("How many cards a penalty card makes the next player draw.")),
    Number("king_penalty", 0, 0, 8,
           _("Penalty king"),
           _("How many cards the king of spades makes the next player draw. With 0 it is plain.")),
    Flag("red_seven_returns", False,
         _("Red seven brings back"),
         _("The penalty card of hearts brings a player who has just finished back into play.")),
    Flag("several_cards", False,
         _("Several cards at once"), _("Cards of the same rank may be played together.")),
    Choice("again_rank", "none", _ranks(LONG_RANKS),
           _("Play-again card"), _("The rank after which the same player has another turn.")),
    Choice("last_card_ban", "none", _ranks(LONG_RANKS),
           _("Not as the last card"), _("The rank with which nobody may finish.")),
    Flag("draw_until_fit", False,
         _("Draw until a card fits"), _("Whoever draws goes on drawing until a card fits.")),
    Choice("reverse_rank", "9", {rank: RankName(rank, False) for rank in LONG_RANKS},
           _("Reversing card"), _("The rank that reverses the direction, if reversals are on.")),
    Flag("reverse_skips", False,
         _("Reversal skips for two"), _("In a game of two, a reversal skips the other player.")),
    Flag("plain_upcard", False,
         _("Plain first card"), _("The card that is turned up at the start has no power.")),
]
OPTIONS += LATER_OPTIONS

GROUPS = [
    Group(_("Cards and the deal"),
          ("deck_size", "hand_size", "decks", "players_per_deck", "plain_upcard")),
    Group(_("Playing and drawing"),
          ("several_cards", "free_draw", "play_drawn", "draw_until_fit", "early_reshuffle")),
    Group(_("Penalty cards"),
          ("draw_rank", "penalty_cards", "stack_penalty", "king_penalty", "play_after_penalty",
           "final_penalty")),
    Group(_("Wild cards"), ("wild_rank", "wild_on_wild", "first_wish")),
    Group(_("Skips and reversals"),
          ("skip_rank", "answer_skip", "direction_change", "reverse_rank", "reverse_skips")),
    Group(_("Other special cards"), ("again_rank", "ace_round")),
    Group(_("The last card"), ("mau_penalty", "last_card_ban", "red_seven_returns")),
    Group(_("Winning and scoring"),
          ("play_to_end", "card_points", "wild_doubles", "points_limit", "move_limit")),
]
# fmt: on

_UNLIKE_GERMAN = dict.fromkeys(
    ["play_after_penalty", "final_penalty", "first_wish", "card_points", "wild_doubles"], False
) | {"wild_on_wild": True}
_BOHEMIAN = {**_UNLIKE_GERMAN, "hand_size": 4, "skip_rank": "A", "wild_rank": "Q"}
_BASIC = {
    **_UNLIKE_GERMAN,
    "deck_size": 52,
    "draw_rank": "none",
    "stack_penalty": False,
    "skip_rank": "none",
    "free_draw": False,
    "play_drawn": True,
}

PRESETS = {
    "german": Preset(_("German Mau-Mau")),
    "czech": Preset(
        _("Czech Mau-Mau"),
        **_BOHEMIAN,
        players_per_deck=4,
        stack_penalty=False,
        early_reshuffle=True,
        play_to_end=True,
    ),
    "prsi": Preset(_("Prší"), **_BOHEMIAN, answer_skip=True),
    "basic": Preset(_("Basic Mau-Mau, with no special cards"), **_BASIC, wild_rank="none"),
    "family": Preset(_("Family Mau-Mau"), play_drawn=True, mau_penalty=2),
    "crazy-eights": Preset(_("Crazy Eights"), **_BASIC, wild_rank="8", draw_until_fit=True),
}


def choices(rules: Rules, option: Option) -> Mapping[Any, object] | None:
    """Ranks are those of the pack in play, under the names that its cards bear."""
    offered = option.choices()
    if offered is None or option.name not in RANK_OPTIONS:
        return offered
    in_pack = [rank for rank in offered if rank in ranks_in_pack(rules)]
    named = _ranks(in_pack, rules["deck_size"] == 32)
    return {rank: name for rank, name in named.items() if rank in offered}


def check(rules: Rules) -> None:
    """Raise RulesError if these options cannot be played together."""
    _check_powers(rules)
    if rules["draw_until_fit"] and not rules["play_drawn"]:
        raise RulesError(_("draw_until_fit needs play_drawn: the card that fits must be playable."))
    needed = rules["players"] * rules["hand_size"] + 1
    available = packs_in_play(rules) * rules["deck_size"]
    if needed > available:
        raise RulesError(
            _(
                "With players = {players} and hand_size = {hand_size} the deal needs {needed} "
                "cards, but there are only {available}. Lower hand_size or raise decks.",
                players=rules["players"],
                hand_size=rules["hand_size"],
                needed=needed,
                available=available,
            )
        )


def _check_powers(rules: Rules) -> None:
    taken: dict[str, str] = {}
    reversal = ["reverse_rank"] if rules["direction_change"] else []
    for option in (*reversal, *POWER_OPTIONS, "last_card_ban"):
        rank = rules[option]
        if rank == "none":
            continue
        named = ByScreen(rank, RankName(rank, rules["deck_size"] == 32))
        if rank not in ranks_in_pack(rules):
            raise RulesError(
                _(
                    "{option} is {rank}, but with deck_size = 32 the pack has no such rank.",
                    option=option,
                    rank=named,
                )
            )
        if rank in taken and option in POWER_OPTIONS:
            raise RulesError(
                _(
                    "{first} and {second} both use the rank {rank}. A rank has one power at most.",
                    first=taken[rank],
                    second=option,
                    rank=named,
                )
            )
        taken[rank] = "direction_change" if option == "reverse_rank" else option


def lengths(rules: Rules) -> list[Length]:
    limits = (50, 100) if rules["card_points"] else (10, 20)
    return [
        Length(_n("{n} round", "{n} rounds", 1), {"points_limit": 0}),
        *(Length(_n("to {n} point", "to {n} points", n), {"points_limit": n}) for n in limits),
    ]
