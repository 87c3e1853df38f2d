"""The ideas that reasons name and lessons of tactics teach. Progress is kept under their keys."""

from kibitz.base.text import _c

LOW, DEEP, FEINT_FIRST, GUARD, ATTACK = "low", "deep", "feint-first", "guard", "attack"
HEAL, KEEP, COUNT, LAST_ROUND = "heal", "keep", "count", "last-round"

THEMES = {
    LOW: _c("lesson", "Get under their card"),
    DEEP: _c("lesson", "Cut deep"),
    FEINT_FIRST: _c("lesson", "Look before you strike"),
    GUARD: _c("lesson", "Parry instead of gambling"),
    ATTACK: _c("lesson", "Strike instead of waiting"),
    HEAL: _c("lesson", "The queen's moment"),
    KEEP: _c("lesson", "Save your best card"),
    COUNT: _c("lesson", "Count their cards"),
    LAST_ROUND: _c("lesson", "The last round"),
}
