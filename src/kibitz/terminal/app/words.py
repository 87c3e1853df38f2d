"""Keys and labels that several screens share."""

from kibitz.base.text import _
from kibitz.terminal.app.widgets import Key

SHOW_KEYS = Key("?", _("Keys"), "question_mark")
SCORES = Key("S", _("Score sheet"), "s")
RULES = Key("R", _("Rules"), "r")
MENU = Key("Q", _("Menu"), "q")
BACK = Key("Q", _("Back"), "q")
HINT = Key("H", _("Hint"), "h")
RANKING = Key("H", _("Ranking"), "h")
KNOWN = Key("K", _("Known"), "k")
SHOW_KNOWN = Key("K", _("Show what you could have remembered"))
LESSON = Key("L", _("Lesson"), "l")
TUTOR = Key("T", _("Tutor"), "t")
REVIEW = Key("A", _("Review"), "a")
LEARN = _("Learn")

PACES = {
    "normal": _("Bots' pace: normal"),
    "quick": _("Bots' pace: quick"),
    "instant": _("Bots' pace: instant"),
    "slow": _("Bots' pace: slow"),
}
