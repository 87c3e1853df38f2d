"""The lessons on the rules that every table plays by."""

from collections.abc import Iterator

from kibitz.base.text import Name, _, _c
from kibitz.core.coaching import Lesson, Step
from kibitz.games.wizard.coach.lesson_table import Table


def trick_lessons(table: Table) -> Iterator[Lesson]:
    yield table.lesson(
        "tricks",
        _c("lesson", "Taking a trick"),
        _(
            "Cards run from 1 to 13 in four colours. One player leads a card, and the "
            "others add one each: that is a trick. The highest card of the colour that "
            "was led takes it."
        ),
        ["R7 B5 G12  R9 B8 G3  R4 R11 B13  N"],
        seat=2,
        before="bid:0, bid:0, bid:2, R7, R9",
        steps=[
            Step(
                _(
                    "{first} has led R7, and {second} has added R9. Take the trick.",
                    first=Name(0),
                    second=Name(1),
                ),
                "R11",
                _("R11 is the highest red card here, so the trick is yours."),
                {"R4": _("R4 is lower than R9. You have a higher red card.")},
                by_rule=True,
            ),
            Step(
                _(
                    "Whoever takes a trick leads the next, with any card. Lead the one that is "
                    "the highest of its colour."
                ),
                "B13",
                _("B5 and B8 cannot beat B13. That is your second trick."),
                {"R4": _("Many red cards are higher than R4. No blue one is higher than B13.")},
                then="B5, B8",
                by_rule=True,
            ),
        ],
    )
    yield table.lesson(
        "following",
        _c("lesson", "Following colour"),
        _(
            "If you hold the colour that was led, you must play it: that is called "
            "following. If you hold none of it, you may play any card."
        ),
        ["G10 Y6 R2  G8 Y3 R5  G2 B13 R12  N"],
        seat=2,
        before="bid:1, bid:0, bid:1, G10, G8",
        steps=[
            Step(
                _("Green was led. Only one of your cards is allowed: play it."),
                "G2",
                _(
                    "You must follow even with a card that loses. {first} takes the trick and "
                    "leads again.",
                    first=Name(0),
                ),
                then="Y6, Y3",
                by_rule=True,
            ),
            Step(
                _(
                    "Now yellow was led, and you have none. Play either card, and see who "
                    "takes the trick."
                ),
                "B13, R12",
                _("Y6 takes it. Your card is higher, but it is not of the colour that was led."),
                by_rule=True,
            ),
        ],
    )
    yield table.lesson(
        "trump",
        _c("lesson", "Trump"),
        _(
            "After the deal one card is turned up, and its colour is trump. Here that "
            "is green. Any trump beats all cards of the other colours, but you still "
            "must follow if you can."
        ),
        ["B10 R13 R6 Y4  B4 G5 Y8 Y2  B3 G2 G9 Y12  G7"],
        seat=2,
        before="bid:1, bid:0, bid:2, B10, B4",
        steps=[
            Step(
                _("Blue was led. May you trump? Play the card that the rules allow."),
                "B3",
                _("While you hold blue, you may not trump a blue lead."),
                then="R13, G5",
                by_rule=True,
            ),
            Step(
                _(
                    "{second} has no red, and beats R13 with the trump G5. You have no red "
                    "either. Take the trick.",
                    second=Name(1),
                ),
                "G9",
                _("Of several trumps the highest wins: G9 beats both G5 and R13."),
                {
                    "G2": _("G2 beats R13, but G5 is a higher trump."),
                    "Y12": _(
                        "Yellow is neither trump nor the colour that was led, so Y12 cannot win."
                    ),
                },
                by_rule=True,
            ),
        ],
    )
    yield table.lesson(
        "wizards",
        _c("lesson", "Wizards"),
        _(
            "There are four wizards, Z. A wizard beats every number card, and of several "
            "wizards the first wins. You may play one at any time, even if you could follow."
        ),
        ["Z R13 B2  Y5 G13 B6  Z R3 R8  G7"],
        seat=2,
        before="bid:2, bid:1, bid:1, Z, Y5",
        steps=[
            Step(
                _(
                    "{first} has led a wizard, so there is no colour to follow. This trick is "
                    "lost: give it your lowest card.",
                    first=Name(0),
                ),
                "R3",
                _("Your own wizard is saved for a trick that it can take."),
                {
                    "Z": _("Only the first wizard wins. Yours would be the second."),
                    "R8": _("That is allowed, but R3 is lower."),
                },
                then="R13, G13",
                by_rule=True,
            ),
            Step(
                _("R13 was led, and G13 is the highest trump. Take the trick all the same."),
                "Z",
                _("A wizard beats every trump, and you may play it although you hold red."),
                {"R8": _("R8 follows, but loses. One card of yours beats any trump.")},
                by_rule=True,
            ),
        ],
    )
    yield table.lesson(
        "jesters",
        _c("lesson", "Jesters"),
        _(
            "There are four jesters, N. A jester loses to every number card and wizard, "
            "and you may play it at any time. That is useful: in Wizard you often do "
            "not want a trick."
        ),
        ["R5 N Y10  R3 B9 G4  R12 N B2  G7"],
        seat=2,
        before="bid:0, bid:1, bid:0, R5, R3",
        steps=[
            Step(
                _("Red was led, and this time you want no trick. Lose it."),
                "N",
                _("The jester gets you out of following, and R5 takes the trick."),
                {"R12": _("R12 would take the trick. You may play a jester instead of following.")},
                then="N, B9",
                by_rule=True,
            ),
            Step(
                _(
                    "{first} has led a jester. Then the next card sets the colour, here B9. "
                    "Follow it.",
                    first=Name(0),
                ),
                "B2",
                _("B9 takes it. If all play a jester, the first one wins."),
                by_rule=True,
            ),
        ][: 2 if table.rules["jester_lead"] == "next" else 1],
    )


def round_lessons(table: Table) -> Iterator[Lesson]:
    yield table.lesson(
        "bidding",
        _c("lesson", "Bidding"),
        _(
            "Before the first trick, everyone bids how many tricks they will take. The "
            "aim is to take exactly that many, no more and no fewer. Count your "
            "wizards and high trumps; low cards and jesters seldom win."
        ),
        ["Z G13 R2 N  R9 B11 G4 Y6  Y13 B3 G8 R6  G7"],
        steps=[
            Step(
                _("Green is trump. Count the cards that should win, and bid that number."),
                "bid:2",
                _("Z and G13 should each take a trick, while R2 and N should lose."),
                {
                    "bid:0, bid:1": _("Too few. Hardly a card beats Z or G13, the highest trump."),
                    "*": _("Too many. You cannot count on a trick from R2 or N."),
                },
            ),
        ],
    )
    always, missed = table.rules["tricks_always_score"], table.points(1, 2)
    yield table.lesson(
        "tricks-always-score" if always else "scoring",
        _c("lesson", "Scoring"),
        _(
            "Each trick scores 10 points, and taking exactly your bid 20 more. Miss it, and 10 "
            "come off for each trick too many or too few. Here you have bid 1."
        )
        if always
        else _(
            "Take exactly your bid, and you score 20 points, plus 10 for each trick. "
            "Miss it, and you lose 10 for each trick too many or too few. Here you "
            "have bid 1."
        ),
        ["B7 R8 Y13  B4 R5 Y3  B12 R2 R11  G7"],
        options=["tricks_always_score"] if always else [],
        seat=2,
        before="bid:1, bid:0, bid:1, B7, B4",
        steps=[
            Step(
                _("With no trick you would lose 10 points. Take this one."),
                "B12",
                _("One trick, as you bid. If it stays that way, you score 30."),
                by_rule=True,
            ),
            Step(
                _(
                    "A second trick would turn your 30 into {points}. Lead your lower card.",
                    points=missed,
                ),
                "R2",
                _("R8 takes it, and {first} leads the last trick.", first=Name(0)),
                {"R11": _("R11 is high, and could well take a trick that you do not want.")},
                then="R8, R5, Y13, Y3",
                by_rule=True,
            ),
            Step(
                _("Play your last card."),
                "R11",
                _(
                    "You score 30. {second} scores 20 for a bid of 0. {first} has one trick "
                    "too many, and scores {points}.",
                    points=missed,
                    second=Name(1),
                    first=Name(0),
                ),
                by_rule=True,
            ),
        ],
    )
    if len(table.rules["rounds"]) == 1 or table.rules["blind_one_card"]:
        return
    yield table.lesson(
        "rounds",
        _c("lesson", "Round after round"),
        _(
            "Each round is a new deal, with a new trump and a new first player. The points add "
            "up, and the highest total after the last round wins. Try two short rounds."
        ),
        ["G12  R4  G9  G7", "N B2  Y11 R6  Z Y12  Y5"],
        steps=[
            Step(
                _("Green is trump, and your only card is G12. What do you bid?"),
                "bid:1",
                _("Of all the number cards, only G13 beats it."),
                {"bid:0": _("G12 is the second highest trump. It will most likely win.")},
                then="bid:0, bid:1",
            ),
            Step(
                _("You lead the first trick. Play your card."),
                "G12",
                _(
                    "30 points for you! The next round is dealt, and this time {second} begins.",
                    second=Name(1),
                ),
                then="R4, G9, bid:1, bid:2" if table.has_open_bids else "R4, G9",
                by_rule=True,
            ),
            Step(
                _("Now yellow is trump, and you hold N and B2. What do you bid?"),
                "bid:0",
                _("Poor cards score too: a bid of 0 brings 20 points."),
                {"*": _("A jester and a low card that is no trump will hardly take a trick.")},
            ),
        ],
    )
