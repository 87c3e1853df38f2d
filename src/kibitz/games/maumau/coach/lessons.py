"""Mau-Mau's lessons. A shuffle lists both hands, the turned-up card, and then the stock."""

from kibitz.base.text import Name, _, _c
from kibitz.core.coaching import Lesson, Step
from kibitz.core.faces import RankName, SuitName

_JACK, _SPADES = RankName("J", either_pack=True), SuitName("S", either_pack=True)
_NO_NEED_TO_DRAW = _("You may always draw, but you want fewer cards, and you hold one that fits.")

LESSONS = [
    Lesson(
        "matching",
        _c("lesson", "Suit or rank"),
        _(
            "The first to get rid of all their cards wins. In your turn, play one card "
            "that has the suit or the rank of the top card of the pile, or else draw "
            "one."
        ),
        {},
        ["KH QC 10S AD 10D  QH KC 9S 9D AS  9H  AC"],
        [
            Step(
                _("9H lies on the pile. Play a card of the same suit."),
                "KH",
                _("KH fits by its suit. {second} answers with QH.", second=Name(1)),
                {"draw": _NO_NEED_TO_DRAW},
                then="QH",
                by_rule=True,
            ),
            Step(
                _("You have no more of that suit. Play a card of the same rank as QH."),
                "QC",
                _("QC fits by its rank, and so changes the suit."),
                {"draw": _NO_NEED_TO_DRAW},
                then="KC",
                by_rule=True,
            ),
            Step(
                _("Nothing of yours fits on KC. Draw a card."),
                "draw",
                _("You get AC. It fits, but it must wait: drawing ends your turn."),
                by_rule=True,
            ),
        ],
    ),
    Lesson(
        "sevens",
        _c("lesson", "Sevens"),
        _(
            "A seven makes the next player draw two cards. Another seven passes the "
            "penalty on and adds two more, until somebody draws them all."
        ),
        {},
        ["7H 7S 9C KD AD  7C QH KC 9D AH  10H"],
        [
            Step(
                _("Play the seven that fits on 10H."),
                "7H",
                _("{second} would have to draw two, but answers with 7C.", second=Name(1)),
                {"draw": _NO_NEED_TO_DRAW},
                then="7C",
                by_rule=True,
            ),
            Step(
                _("Now four cards are coming your way. Pass the penalty on."),
                "7S",
                _(
                    "{second} draws all six. After a penalty, a player may still play a card "
                    "that fits.",
                    second=Name(1),
                ),
                {"draw": _("That would be four cards for you. Any seven answers a seven.")},
                then="draw",
                by_rule=True,
            ),
        ],
    ),
    Lesson(
        "wishing",
        _c("lesson", "Wishing a suit"),
        _(
            "The {jack} is wild: it fits on any suit, and you wish the suit that must "
            "come next. It cannot be played on another wild card, or against a "
            "penalty.",
            jack=_JACK,
        ),
        {},
        ["JC 9S KS AS 10D  QS KH 9C 9D AH  QH"],
        [
            Step(
                _("Play JC, and wish the suit of which you hold the most."),
                "JC:S",
                _(
                    "You wish {spades}, and {second} follows with QS. Now three of your cards fit.",
                    spades=_SPADES,
                    second=Name(1),
                ),
                {
                    "draw": _NO_NEED_TO_DRAW,
                    "*": _("Look again: 9S, KS and AS are all of one suit."),
                },
                then="QS",
                by_rule=True,
            ),
        ],
    ),
    Lesson(
        "eights",
        _c("lesson", "Eights"),
        _(
            "An eight makes the next player miss a turn. With two players, you simply "
            "move again. In the right order, eights let you play several cards in a "
            "row."
        ),
        {},
        ["KD AC 8C 8H 10H  8D 8S AS 10C QS  9D"],
        before="KD, 8D, 8S, AS, AC, 10C",
        steps=[
            Step(
                _(
                    "{second} has one card left. Start so that you finish without giving up "
                    "the turn.",
                    second=Name(1),
                ),
                "8C",
                _("{second} misses a turn, and you move again.", second=Name(1)),
                {
                    "*": _(
                        "That ends your turn, and {second} may go out. An eight keeps the turn.",
                        second=Name(1),
                    )
                },
            ),
            Step(
                _("Keep the turn once more."),
                "8H",
                _("8H fits by its rank, and brings the suit that you need."),
                {"draw": _NO_NEED_TO_DRAW},
                by_rule=True,
            ),
            Step(
                _("Play your last card."),
                "10H",
                _("You are out, and win. Three cards in one go!"),
                {"draw": _NO_NEED_TO_DRAW},
                by_rule=True,
            ),
        ],
    ),
    Lesson(
        "saving",
        _c("lesson", "Saving the wild card"),
        _(
            "A wild card gets you out of trouble when nothing else fits. So do not "
            "spend it early: with several cards in hand, play a plain one while you "
            "can."
        ),
        {},
        ["9S QH AH KD JC  8S QS 10C 9C KC  10S  AC"],
        before="9S, 8S, QS, QH, draw",
        steps=[
            Step(
                _(
                    "{second} has just drawn instead of playing on QH. What do you play?",
                    second=Name(1),
                ),
                "AH",
                _(
                    "{second} changes the suit with AC. KD does not fit on that, but you still "
                    "have JC.",
                    second=Name(1),
                ),
                {
                    "draw": _NO_NEED_TO_DRAW,
                    "*": _("AH fits as it is. Keep JC for a turn in which nothing else does."),
                },
                then="AC",
            ),
        ],
    ),
    Lesson(
        "going-out",
        _c("lesson", "Wishing for your last card"),
        _(
            "Against one rival, a wild card is strongest as your last card but one. "
            "Wish the suit of your last card: your rival must play that suit or draw, "
            "and cannot answer with a wild card."
        ),
        {},
        ["KS AD 10C 9H JC  KD AC 10H JD QS  9S  KC"],
        before="KS, KD, AD, AC, 10C, 10H",
        steps=[
            Step(
                _("Both of your cards fit on 10H. Which goes first?"),
                "JC:H",
                _("{second} holds JD, but may not play it on JC, and has to draw.", second=Name(1)),
                {
                    "9H": _(
                        "Then {second} could answer with a wild card, and JC does not fit on that.",
                        second=Name(1),
                    ),
                    "draw": _NO_NEED_TO_DRAW,
                    "*": _("The right card, but wish the suit of 9H."),
                },
                then="draw",
            ),
            Step(
                _("Play your last card."),
                "9H",
                _("You win. The cards that are left in a hand count as penalty points."),
                {"draw": _NO_NEED_TO_DRAW},
                by_rule=True,
            ),
        ],
    ),
]
