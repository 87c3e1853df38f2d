"""The lessons on playing the cards well."""

from collections.abc import Iterator

from kibitz.base.text import Name, _, _c
from kibitz.core.coaching import Lesson, Step
from kibitz.games.wizard.coach.lesson_table import Table
from kibitz.games.wizard.coach.reasons import THEMES

_R13_WINS = _("R13 takes the trick, and your bid of 0 is lost.")
_KEEP_B2 = _("B2 is your safest card. Keep it, and shed one that could win.")


def losing_lessons(table: Table) -> Iterator[Lesson]:
    yield table.tactic(
        "ducking",
        THEMES["ducking"],
        _(
            "When you want no more tricks, stay under the best card on the table: that "
            "is ducking. Duck with the highest card that still loses, and keep the "
            "low ones for later."
        ),
        ["R12 R7 B9  R6 R4 Y8  R13 R11 R1  N"],
        seat=2,
        before="bid:1, bid:0, bid:0, R12, R6",
        steps=[
            Step(
                _("You have bid 0, and R12 is winning. Which red card do you give?"),
                "R11",
                _("R11 is safely gone, and you still have R1 to duck the next red lead."),
                {
                    "R13": _R13_WINS,
                    "R1": _(
                        "R1 loses now, but leaves you two high cards for the next red lead. R11 "
                        "loses here just as well."
                    ),
                },
                then="R7, R4",
            ),
            Step(
                _("Red again, and R7 is winning. Duck once more."),
                "R1",
                _(
                    "That is what you kept R1 for. With R11 and R13 you would have had to take "
                    "this trick."
                ),
                {"R13": _R13_WINS},
            ),
        ],
    )
    yield table.tactic(
        "shedding",
        THEMES["shedding"],
        _(
            "A high card is a danger when you want no trick. Get rid of it where it "
            "cannot win: under a wizard, or on a colour that you do not hold."
        ),
        ["Z Y13 R9  B10 Y4 R5  G9 R13 B2  G7"],
        seat=2,
        before="bid:2, bid:0, bid:0, Z, B10",
        steps=[
            Step(
                _(
                    "You have bid 0, and green is trump. A wizard has this trick. Shed your "
                    "most dangerous card."
                ),
                "G9",
                _("A trump can win whatever colour is led. Under a wizard it does no harm."),
                {
                    "R13": _("R13 can win only if red is led. Your trump can win on any colour."),
                    "B2": _KEEP_B2,
                },
                then="Y13, Y4",
            ),
            Step(
                _("Yellow was led, and you have none. What goes now?"),
                "R13",
                _("Just in time: the last trick is red, and R13 would have taken it."),
                {"B2": _KEEP_B2},
                then="R9, R5",
            ),
        ],
    )
    yield table.tactic(
        "way-out",
        THEMES["way-out"],
        _(
            "A jester is a way out of one trick, so it makes a low bid safer. Do not spend it "
            "while another card loses too: keep it for the trick that you could not lose otherwise."
        ),
        ["R13 B5 G12  R4 B2 G10  N R11 B10  G7"],
        seat=2,
        before="bid:2, bid:2, bid:0, R13, R4",
        steps=[
            Step(
                _("You have bid 0, and R13 is winning. What do you play?"),
                "R11",
                _("R11 loses here by itself, so you still have the jester."),
                {"N": _("That loses too, but leaves you R11 and B10 with no way out.")},
                then="B5, B2",
            ),
            Step(
                _("Blue was led, and B5 is winning. What now?"),
                "N",
                _("That is what you kept the jester for. Without it, B10 had to take this trick."),
                {"B10": _("B10 takes the trick, and your bid of 0 is lost.")},
            ),
        ],
    )


def winning_lessons(table: Table) -> Iterator[Lesson]:
    yield table.tactic(
        "keeping-winners",
        THEMES["keeping-winners"],
        _(
            "While you still need tricks, a trick that you cannot take should cost you as little "
            "as possible. Give it the card that is least likely to win a later one."
        ),
        ["Z Y9 R3  Y4 B9 G3  Z G12 B2  G7"],
        seat=2,
        before="bid:1, bid:1, bid:2, Z, Y4",
        steps=[
            Step(
                _("You have bid 2, and green is trump. A wizard was led. What do you play?"),
                "B2",
                _("B2 would hardly have won. Z and G12 are left for your two tricks."),
                {"*": _("That loses to the first wizard, and you need it for a later trick.")},
            ),
        ],
    )
    yield table.tactic(
        "taking-in-time",
        THEMES["taking-in-time"],
        _(
            "A small trump wins best when you lack the colour that was led and play last. "
            "Such a chance may not come again, so take a trick that you need when it is offered."
        ),
        ["R13 G11 B8  R5 G9 Y10  G3 B2 Y4  G7"],
        seat=2,
        before="bid:2, bid:1, bid:1, R13, R5",
        steps=[
            Step(
                _("You have bid 1, and green is trump. R13 is winning. What do you play?"),
                "G3",
                _("That is your trick, and B2 and Y4 should lose the other two."),
                {"*": _("Then G3 must win later, when a higher trump may well beat it.")},
            ),
        ],
    )
    yield table.tactic(
        "winning-cheaply",
        THEMES["winning-cheaply"],
        _(
            "When you play last, you see just what the trick costs. If you need more "
            "tricks after it, pay no more than that, and keep your strongest cards."
        ),
        ["R5 B12 G10  R3 Y9 B6  Z R7 N  G7"],
        seat=2,
        before="bid:1, bid:1, bid:2, R5, R3",
        steps=[
            Step(
                _("You have bid 2, and R5 is winning. What do you play?"),
                "R7",
                _("R7 is enough. Z is left for your second trick, and N to lose the other."),
                {
                    "Z": _(
                        "That wins, but then R7 must find a trick by itself. Here it has one for "
                        "certain."
                    ),
                    "N": _("You need two tricks, and R7 may never have so good a chance again."),
                },
            ),
        ],
    )
    # With milder misses and more cards that beat a trump, the engine cannot confirm the rest.
    if table.rules["tricks_always_score"] and table.rules["special_cards"]:
        return
    yield table.tactic(
        "drawing-trumps",
        _c("lesson", "Drawing trumps"),
        _(
            "A rival who lacks a colour can trump your 13 of it. So lead your high "
            "trumps first. The others must follow, and soon have no trump left to hurt "
            "you with."
        ),
        ["G13 R13 B13  G4 B6 Y2  G6 R3 Y7  G7"],
        before="bid:3, bid:1, bid:1",
        steps=[
            Step(
                _("You have bid all three tricks, and green is trump. What do you lead?"),
                "G13",
                _("G4 and G6 had to fall. Either could have trumped a 13 of yours."),
                {
                    "*": _(
                        "A rival without that colour could take it with any small trump. Draw the "
                        "trumps first."
                    )
                },
                then="G4, G6",
            ),
        ],
    )
    # These bids add up, and must be seen.
    if table.rules["bidding"] == "secret" or table.bars_even_bids(2):
        return
    yield table.tactic(
        "spoiling",
        THEMES["spoiling"],
        _(
            "What your rivals lose counts as much as what you score. If you can make your own bid "
            "in two ways, choose the one that gives a rival a trick too many, or one too few."
        ),
        ["R9 B4  R3 G10  Z N  G7"],
        seat=2,
        before="bid:0, bid:1, bid:1, R9, R3",
        steps=[
            Step(
                _(
                    "You have bid 1. {first} has bid 0, but is winning with R9. What do you play?",
                    first=Name(0),
                ),
                "N",
                _(
                    "{first} has a trick too many. If Z takes the last one, {second} has one "
                    "too few.",
                    first=Name(0),
                    second=Name(1),
                ),
                {"Z": _("That rescues a rival's bid of 0. Z can take the last trick instead.")},
            ),
        ],
    )
