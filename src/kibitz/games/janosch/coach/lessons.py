"""Janosch's lessons. A shuffle lists both hands, the turned-up card, and then the stock."""

from kibitz.base.text import Name, _, _c
from kibitz.core.coaching import Lesson, Step

# The match ends with the round, so that the hands stay open on the table.
_ONE_ROUND = {"max_rounds": 1}
_DRAWING_IS_DEARER = _(
    "A card from the stock counts over 6 points on average. A much lighter one lies open."
)

LESSONS = [
    Lesson(
        "turn",
        _c("lesson", "Discard, then pick up"),
        _(
            "Points are bad, so make your hand light. An ace counts 1, a number its "
            "value, and a jack, queen or king 10. In each turn you discard, and then "
            "pick up one card."
        ),
        {},
        ["KS 7H 4D 3C AS  QD 9C 8S 6H 5D  2H"],
        [
            Step(
                _("Discard the card that counts the most."),
                "KS",
                _("That is 10 points fewer."),
                {"*": _("KS counts 10, more than any other card of yours.")},
                by_rule=True,
            ),
            Step(
                _(
                    "Now pick up: an unknown card from the stock, or the open 2H. Take the "
                    "open card."
                ),
                "take:2H",
                _(
                    "Your hand is down from 25 to 17. Your KS now lies open for {second} to take.",
                    second=Name(1),
                ),
                {"draw": _DRAWING_IS_DEARER},
                by_rule=True,
            ),
        ],
    ),
    Lesson(
        "sets-and-runs",
        _c("lesson", "Sets and runs"),
        _(
            "You may discard several cards at once: a set of one rank, or a run of "
            "three or more in one suit. You still pick up only one, so your hand gets "
            "smaller."
        ),
        {},
        ["9S 9H 4D 5D 2C  QH 8C 7S 3H AD  6D  JC"],
        [
            Step(
                _("Discard your set: both nines together."),
                "9S 9H",
                _("18 points are gone in one move."),
                {"*": _("That is a single card. 9S and 9H can go together.")},
                by_rule=True,
            ),
            Step(
                _("Pick up the card that gives you a run."),
                "take:6D",
                _("Now you hold 4D 5D 6D. {second} discards QH and draws.", second=Name(1)),
                {"draw": _("The open 6D goes with your 4D and 5D.")},
                then="QH, draw",
                by_rule=True,
            ),
            Step(
                _("Discard your run."),
                "4D 5D 6D",
                _("Only 2C is left. After picking up, you will hold two cards instead of five."),
                {"*": _("That is a single card. 4D, 5D and 6D can go together.")},
                by_rule=True,
            ),
        ],
    ),
    Lesson(
        "jokers",
        _c("lesson", "Jokers"),
        _(
            "A joker, JK, counts 0. It may join a set, or stand for a missing card of "
            "a run. Of a discarded set or run, only the first or the last card may be "
            "taken."
        ),
        {},
        ["2H 3H 4H QC 7D  8S JK 10S 5D AC  KD  6C"],
        seat=1,
        before="2H 3H 4H, draw",
        steps=[
            Step(
                _("Discard a run of three, with the joker in the gap."),
                "8S JK 10S",
                _("The joker stands for 9S. It lies in the middle, so nobody can take it."),
                {"*": _("That is no run. Between 8S and 10S just one card is missing.")},
                by_rule=True,
            ),
            Step(
                _("{first} has discarded 2H 3H 4H. Take the lighter end.", first=Name(0)),
                "take:2H",
                _("You are down to 8 points. The rest of that run is buried."),
                {"draw": _DRAWING_IS_DEARER, "take:4H": _("That is allowed, but 2H counts less.")},
                by_rule=True,
            ),
        ],
    ),
    Lesson(
        "calling",
        _c("lesson", "Calling"),
        _(
            "With 5 points or fewer you may call instead of discarding. The others get "
            "one more turn. If nobody is lower then, you score nothing and they score "
            "their hands. At 100 points a player is out."
        ),
        _ONE_ROUND,
        ["QS QH QD AS 2C  KD 10C 8S 6H 5D  AH  9H 4C"],
        before="QS QH QD, take:AH, KD, draw",
        steps=[
            Step(
                _("You hold 4 points, and {second} still has five cards. Call.", second=Name(1)),
                "call",
                _(
                    "After one last turn {second} still holds 32 points, and scores them. You "
                    "score nothing.",
                    second=Name(1),
                ),
                {
                    "*": _(
                        "Then you must pick up, and may get a heavy card. Your hand is light "
                        "enough to call now."
                    )
                },
                then="10C, draw",
                by_rule=True,
            ),
        ],
    ),
    Lesson(
        "asaf",
        _c("lesson", "Asaf"),
        _(
            "A call can fail. If another hand ends up lower, that is Asaf: the caller "
            "scores the hand plus 30. So when a rival calls, use your last turn to get "
            "as low as you can."
        ),
        _ONE_ROUND,
        ["AS AD JK 2C AC  KS KH KD AH 2S  JK"],
        seat=1,
        before="call",
        steps=[
            Step(
                _("{first} has called. Make your last discard.", first=Name(0)),
                "KS KH KD",
                _("30 points are gone, and you hold only 3."),
                {"*": _("That leaves you with a king, worth 10. All three can go as a set.")},
            ),
            Step(
                _("You must still pick up. Which card?"),
                "take:JK",
                _(
                    "Asaf! Your 3 points beat the caller's 5. {first} scores 35, and you score "
                    "your 3.",
                    first=Name(0),
                ),
                {"draw": _DRAWING_IS_DEARER},
            ),
        ],
    ),
    Lesson(
        "building",
        _c("lesson", "Building a run"),
        _(
            "Look at the open card before you discard. A heavy card is worth taking if "
            "it lets you shed several at once in your next turn."
        ),
        {},
        ["9H 10H QH KH 7C  JS 8C 6S 4D 3H  JH  5C"],
        [
            Step(
                _("JH lies open. Plan ahead: what do you discard?"),
                "7C",
                _("Your lightest card, but the only one that has no place in the run."),
                {"*": _("Keep that: with JH, your four hearts make a run of five.")},
            ),
            Step(
                _("And what do you pick up?"),
                "take:JH",
                _("You hold 49 points, but only for a moment."),
                {"draw": _("Without JH your hearts are no run, and stay heavy.")},
                then="JS, draw",
            ),
            Step(
                _("Discard the whole run."),
                "9H 10H JH QH KH",
                _("All gone! The card that you pick up will be your whole hand."),
                {"*": _("All five cards can go at once.")},
                by_rule=True,
            ),
        ],
    ),
]
