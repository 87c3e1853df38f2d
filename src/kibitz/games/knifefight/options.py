"""Knife Fight's options and presets."""

from kibitz.base.text import _, _n
from kibitz.core.bits import count
from kibitz.core.options import Group, Length, Number, Preset, players_option
from kibitz.games.knifefight.notation import pack_of

OPTIONS = (
    players_option(2, 2, 2),
    Number(
        "suits",
        2,
        1,
        4,
        _("Suits"),
        _("How many suits each player's deck has. One to four make 14, 27, 40 or 54 cards."),
    ),
    Number(
        "bleed_divisor",
        3,
        1,
        1_000_000,
        _("Damage per card bled"),
        _("How much damage costs one card in every round. Higher numbers make longer games."),
    ),
)

GROUPS = (Group(_("The cards"), ("suits",)), Group(_("Wounds"), ("bleed_divisor",)))

PRESETS = {"classic": Preset(_("Classic"))}

LENGTHS = [
    Length(_n("{n} card each", "{n} cards each", count(pack_of(suits))), {"suits": suits})
    for suits in range(1, 5)
]
