"""Knife Fight's lessons. A shuffle is one seat's deck: its hand, then what it draws and bleeds."""

from kibitz.base.text import Name, _, _c
from kibitz.core.coaching import Lesson, Step

_TOO_HIGH = _("Most number cards are lower than that, and would wound you.")

LESSONS = [
    Lesson(
        "wounds",
        _c("lesson", "The lower card wounds"),
        _(
            "You both play a card face down, and then show it. Of two number cards the "
            "lower one hits: it becomes the other player's wound. An ace counts 1, "
            "and suits never matter."
        ),
        {},
        ["3S 6C 10S  9C", "8C 9S 4S"],
        [
            Step(
                _("Play your lowest card."),
                "3S",
                _(
                    "3S is lower than 8C, so {second} takes a wound of 3. You both draw back "
                    "to three cards.",
                    second=Name(1),
                ),
                {"*": _("3S is lower, and so more likely to hit.")},
                then="8C",
                by_rule=True,
            ),
            Step(
                _("A higher card hits less often, but cuts deeper. Try 6C."),
                "6C",
                _(
                    "6C gets under 9S: a wound of 6. Wounds add up, so {second} has 9 damage.",
                    second=Name(1),
                ),
                {"*": _TOO_HIGH},
                then="9S",
                by_rule=True,
            ),
        ],
    ),
    Lesson(
        "bleeding",
        _c("lesson", "Bleeding"),
        _(
            "Your deck is your life. After every round you bleed: you lose one card of "
            "it for each 3 damage, rounded up. Old wounds bleed again and again. "
            "Whoever's deck is empty loses."
        ),
        {},
        ["8C 9S 7S  9C 10S 10C", "9C 10C 9S  7C"],
        before="8C, 9C, 9S, 10C",
        steps=[
            Step(
                _(
                    "{second} has 17 damage, and bleeds 6 cards a round. Press on with your "
                    "lowest card.",
                    second=Name(1),
                ),
                "7S",
                _("Another hit: 24 damage costs 8 cards. Only 4 are left in that deck."),
                {"*": _("7S is lower, and so more likely to hit.")},
                then="9S",
                by_rule=True,
            ),
            Step(
                _("The old wounds will do the rest. Play any card."),
                "9C, 10C, 10S",
                _("7C wounds you, but too late: {second} bleeds out, and you win.", second=Name(1)),
                then="7C",
                by_rule=True,
            ),
        ],
    ),
    Lesson(
        "jack",
        _c("lesson", "The jack parries"),
        _(
            "A jack stops any card, so nobody gets a new wound. Old wounds still "
            "bleed, which makes a parry welcome when your rival is the one who is "
            "hurt."
        ),
        {},
        ["6S JS 10C  9S", "8C 5S 7C"],
        before="6S, 8C",
        steps=[
            Step(
                _("{second} is bleeding, and your number cards are high. Parry.", second=Name(1)),
                "JS",
                _(
                    "JS stops 5S. You are unhurt, and {second} bleeds two more cards.",
                    second=Name(1),
                ),
                {"*": _TOO_HIGH},
                then="5S",
                by_rule=True,
            ),
        ],
    ),
    Lesson(
        "joker",
        _c("lesson", "The joker reflects"),
        _(
            "Your one joker, JK, turns a number card or a queen against its player, "
            "who takes it as a wound. The higher that card, the deeper the cut."
        ),
        {},
        ["JK 8S 10C", "7C 9S 10S"],
        [
            Step(
                _("Play the card that reflects."),
                "JK",
                _(
                    "{second} plays 7C, and takes it as a wound. That is 3 cards in every "
                    "round from now on.",
                    second=Name(1),
                ),
                {"*": _("That is a number card. The joker is JK.")},
                then="7C",
                by_rule=True,
            ),
        ],
    ),
    Lesson(
        "king",
        _c("lesson", "The king feints"),
        _(
            "A king is a feint: you see your rival's card, and then play another of "
            "yours against it. So you can pick the card that cuts deepest."
        ),
        {},
        ["KS 7S 2C", "8C 9S 10S"],
        [
            Step(
                _("Feint with your king."),
                "KS",
                _("The king is discarded, and {second} shows 8C.", second=Name(1)),
                {"*": _("That would be played blind. KS lets you look first.")},
                then="8C",
                by_rule=True,
            ),
            Step(
                _("Both of your cards get under 8C. Which do you play?"),
                "7S",
                _(
                    "Just under is best: a wound of 7 bleeds 3 cards a round, and you keep 2C "
                    "for a blind round."
                ),
                {
                    "2C": _(
                        "2C hits, but a wound of 2 bleeds only one card a round. You can cut "
                        "deeper at no risk."
                    )
                },
            ),
        ],
    ),
    Lesson(
        "queen",
        _c("lesson", "The queen dresses a wound"),
        _(
            "Against a number card, a queen lets you discard one of your wounds. You "
            "take that number card in its place, even if it is worse. So keep her "
            "until you have a deep wound."
        ),
        {},
        ["6S 4C 9S  QS 10C 10S 9C", "8C AC 8S  2S"],
        before="6S, 8C, 4C, AC, 9S, 8S",
        steps=[
            Step(
                _("You have wounds of 1 and 8, and bleed 3 cards a round. Play your queen."),
                "QS",
                _("{second} shows 2S, which will replace one of your wounds.", second=Name(1)),
                {"*": _("A number card heals nothing. Your queen is QS.")},
                then="2S",
                by_rule=True,
            ),
            Step(
                _("Which wound do you swap for 2S?"),
                "swap:8S",
                _(
                    "Your damage falls from 9 to 3, and you bleed one card a round instead of "
                    "three."
                ),
                {
                    "swap:AC": _(
                        "That swaps a 1 for a 2, and makes things worse. Get rid of the deepest "
                        "wound."
                    )
                },
            ),
        ],
    ),
]
