"""The ideas that reasons name and lessons of tactics teach. Progress is kept under their keys."""

from kibitz.base.text import _c

LOW, GUARD, FEINT_FIRST, DEEP, KEEP = "low", "guard", "feint-first", "deep", "keep"
HEAL, ATTACK, FEINT_COST, LAST_ROUND = "heal", "attack", "feint-cost", "last-round"

THEMES = {
    LOW: _c("lesson", "Get under their card"),
    GUARD: _c("lesson", "Parry instead of gambling"),
    FEINT_FIRST: _c("lesson", "Look before you strike"),
    DEEP: _c("lesson", "Cut deep"),
    KEEP: _c("lesson", "Save your best card"),
    HEAL: _c("lesson", "The queen's moment"),
    ATTACK: _c("lesson", "Strike instead of waiting"),
    FEINT_COST: _c("lesson", "The price of a feint"),
    LAST_ROUND: _c("lesson", "The last round"),
}
