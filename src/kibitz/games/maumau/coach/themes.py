"""The ideas of good play. Each names a kind of reason, and a lesson."""

from kibitz.base.text import Text, _c

SHEDDING, LONG_SUIT, BLOCKING, SAVING = "shedding", "long-suit", "blocking", "saving"
KEEPING_THE_TURN, GOING_OUT, ATTACK, DEFENCE = "eights", "going-out", "attack", "defence"
POINTS = "points"

THEMES: dict[str, Text] = {
    SHEDDING: _c("lesson", "Play rather than draw"),
    LONG_SUIT: _c("lesson", "Keeping a card to follow with"),
    BLOCKING: _c("lesson", "Making it hard to follow"),
    SAVING: _c("lesson", "Saving the wild card"),
    KEEPING_THE_TURN: _c("lesson", "Keeping the turn"),
    ATTACK: _c("lesson", "Slowing a rival down"),
    DEFENCE: _c("lesson", "Keeping an answer"),
    GOING_OUT: _c("lesson", "Planning your last cards"),
    POINTS: _c("lesson", "Shedding points"),
}
