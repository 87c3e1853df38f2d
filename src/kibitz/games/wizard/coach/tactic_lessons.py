"""The lessons on playing Wizard well."""

from kibitz.base.text import Name, _, _c
from kibitz.core.coaching import Lesson, Step
from kibitz.games.wizard.coach.rule_lessons import three_players

_R13_WINS = _("R13 takes the trick, and your bid of 0 is lost.")
_KEEP_B2 = _("B2 is your safest card. Keep it, and shed one that could win.")

TACTIC_LESSONS = [
    Lesson(
        "ducking",
        _c("lesson", "Ducking"),
        _(
            "When you want no more tricks, stay under the best card on the table: that "
            "is ducking. Duck with the highest card that still loses, and keep the "
            "low ones for later."
        ),
        three_players(3),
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
    ),
    Lesson(
        "shedding",
        _c("lesson", "Shedding a dangerous card"),
        _(
            "A high card is a danger when you want no trick. Get rid of it where it "
            "cannot win: under a wizard, or on a colour that you do not hold."
        ),
        three_players(3),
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
    ),
    Lesson(
        "winning-cheaply",
        _c("lesson", "Winning cheaply"),
        _(
            "When you play last, you see just what the trick costs. If you need more "
            "tricks after it, pay no more than that, and keep your sure winners."
        ),
        three_players(3),
        ["R5 B12 G10  R3 Y9 B6  Z R7 N  G7"],
        seat=2,
        before="bid:1, bid:0, bid:2, R5, R3",
        steps=[
            Step(
                _("You have bid 2, and R5 is winning. What do you play?"),
                "R7",
                _("R7 is enough. Now lead Z for your second trick, and N loses the last."),
                {
                    "Z": _(
                        "That wins, but then R7 must find a trick by itself. Here it has one for "
                        "certain."
                    ),
                    "N": _("You need two tricks, and R7 may never have so good a chance again."),
                },
            ),
        ],
    ),
    Lesson(
        "drawing-trumps",
        _c("lesson", "Drawing trumps"),
        _(
            "A rival who lacks a colour can trump your 13 of it. So lead your high "
            "trumps first. The others must follow, and soon have no trump left to hurt "
            "you with."
        ),
        three_players(3),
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
    ),
    Lesson(
        "reading-bids",
        _c("lesson", "Reading the bids"),
        _(
            "Bids tell you about the cards that you cannot see. After high bids your "
            "own cards are worth less, and after low bids more. Here are two rounds "
            "with the same small trump."
        ),
        three_players(1, 1),
        ["G11  Z  G3  G7", "B8  R4  G3  G9"],
        seat=2,
        before="bid:1, bid:1",
        steps=[
            Step(
                _(
                    "You hold the trump G3. There is one trick, and both rivals have bid it. "
                    "What do you bid?"
                ),
                "bid:0",
                _("Their bids promised strong cards, and here they are: G11 and Z."),
                {
                    "bid:1": _(
                        "Both expect to win. Most likely one of them has a higher trump or a "
                        "wizard."
                    )
                },
                then="G11, Z",
            ),
            Step(
                _("Play your card."),
                "G3",
                _("No trick, and 20 points for you. The next round is dealt."),
                then="bid:0",
                by_rule=True,
            ),
            Step(
                _(
                    "G3 again, and again it is trump. But this time {second} has bid 0. What "
                    "do you bid?",
                    second=Name(1),
                ),
                "bid:1",
                _(
                    "The same card, another bid: with no sign of strength against it, even a "
                    "small trump usually wins."
                ),
                {
                    "bid:0": _(
                        "A bid of 0 suggests a weak card, and most cards lose to any trump. G3 "
                        "will probably win."
                    )
                },
                then="bid:0",
            ),
        ],
    ),
    Lesson(
        "naming-trump",
        _c("lesson", "Naming trump"),
        _(
            "If the turned-up card is a jester, there is no trump. If it is a wizard, "
            "the dealer names the trump. A colour in which you hold many high cards "
            "makes tricks that you can count on."
        ),
        three_players(5),
        ["R9 R4 G11 Y6 B2  Y12 Y3 G5 R7 N  B13 B12 B10 B9 R13  Z"],
        seat=2,
        steps=[
            Step(
                _("You are the dealer, and Z is turned up. Name the trump."),
                "trump:B",
                _(
                    "Four high trumps are four likely tricks, and every trick that you bid and "
                    "take is 10 points more."
                ),
                {
                    "trump:R": _("That gives you one trump. Another colour gives you four."),
                    "*": _("You hold no card of that colour, so only your rivals could trump."),
                },
            ),
        ],
    ),
]
