"""The ideas of good play in Janosch. Each names reasons, and a lesson of tactics."""

from kibitz.base.text import _c

HEAVY, TOGETHER, BUILDING, PICK_UP = "heavy-first", "together", "building", "open-or-stock"
JOKERS, GIFTS, ENDGAME, CALL_NOW, WAIT = "keep-jokers", "gifts", "endgame", "call-now", "wait"

THEMES = {
    HEAVY: _c("lesson", "Heavy cards first"),
    PICK_UP: _c("lesson", "Open card or stock"),
    TOGETHER: _c("lesson", "Cards that go together"),
    BUILDING: _c("lesson", "Building a set or a run"),
    JOKERS: _c("lesson", "Keeping a joker"),
    GIFTS: _c("lesson", "Giving nothing away"),
    ENDGAME: _c("lesson", "When time is short"),
    CALL_NOW: _c("lesson", "Calling in time"),
    WAIT: _c("lesson", "When not to call"),
}
