"""The lessons of the rules.

A shuffle is one seat's deck: its hand, then what it draws and bleeds. Clubs are in every deck.
"""

from collections.abc import Sequence

from kibitz.base.text import Name, Text, _, _c, _n
from kibitz.core.bits import cards_in, count
from kibitz.core.cards import JOKER, names_of
from kibitz.core.coaching import Lesson, Step
from kibitz.core.state import Rules
from kibitz.games.knifefight.notation import HAND_SIZE, pack_of, value_of
from kibitz.games.knifefight.position import bleed_of

RIVAL = Name(1)
_TOO_HIGH = _("Most number cards are lower than that, and would wound you.")


def bleeding(rules: Rules, damage: int) -> Text:
    return _n("{n} card", "{n} cards", bleed_of(damage, rules["bleed_divisor"]))


def after_ties(ties: Sequence[str], lesson: Lesson) -> Lesson:
    """The same lesson later in the fight: first both play these cards, which hurts nobody."""
    moves = [card for card in ties for _seat in lesson.shuffles]
    return lesson._replace(
        shuffles=[" ".join([*ties, deck]) for deck in lesson.shuffles],
        before=", ".join([*moves, lesson.before]),
    )


def rule_lessons(rules: Rules) -> list[Lesson]:
    return [make(rules) for make in (_wounds, _bleeding, _jack, _joker, _king, _queen, _deck)]


def _wounds(rules: Rules) -> Lesson:
    idea = _(
        "You both play a card face down, and then show it. Of two number cards the "
        "lower one hits: it becomes the other player's wound. An ace counts 1, "
        "and suits never matter."
    )
    steps = [
        Step(
            _("Play your lowest card."),
            "2C",
            _(
                "2C is lower than 8C, so {second} takes a wound of 2. You both draw back "
                "to three cards.",
                second=RIVAL,
            ),
            {"*": _("{card} is lower, and so more likely to hit.", card="2C")},
            then="8C",
            by_rule=True,
        ),
        Step(
            _("A higher card hits less often, but cuts deeper. Try 4C."),
            "4C",
            _(
                "4C gets under 9C: a wound of 4. Wounds add up, so {second} has 6 damage. "
                "Damage bleeds cards from a deck, and whoever runs out loses.",
                second=RIVAL,
            ),
            {"*": _TOO_HIGH},
            then="9C",
            by_rule=True,
        ),
    ]
    title = _c("lesson", "The lower card wounds")
    return Lesson("wounds", title, idea, rules, ["2C 4C 10C  9C", "8C 9C 5C"], steps)


def _bleeding(rules: Rules) -> Lesson:
    """On the shortest deck, and so late that one wound of 7 empties it in two rounds."""
    idea = _(
        "Your deck is your life. After every round you draw, and then bleed: you lose one more "
        "card for each {divisor} damage, rounded up. Old wounds bleed again and again. "
        "Whoever's deck is empty loses.",
        divisor=rules["bleed_divisor"],
    )
    blanks = {"second": RIVAL, "cards": bleeding(rules, 7)}
    steps = [
        Step(
            _("The decks are short in this fight. Play your lowest card."),
            "7C",
            _("A hit: with 7 damage, {second} bleeds {cards} in every round.", **blanks),
            {"*": _("{card} is lower, and so more likely to hit.", card="7C")},
            then="9C",
            by_rule=True,
        ),
        Step(
            _("The old wound will do the rest. Play any card."),
            "8C, 9C, 10C",
            _("JC stops your card, but not the bleeding: {second} is out, and you win.", **blanks),
            then="JC",
            by_rule=True,
        ),
    ]
    title, decks = _c("lesson", "Bleeding"), ["7C 9C 10C  8C", "9C JC 10C"]
    lesson = Lesson(
        "bleeding", title, idea, {**rules, "suits": 1}, decks, steps, options=["bleed_divisor"]
    )
    spare = count(pack_of(1)) - HAND_SIZE - 2 * (1 + bleed_of(7, rules["bleed_divisor"]))
    return after_ties(["AC", "2C", "3C", "4C", "5C", "6C", "QC"][: max(0, spare)], lesson)


def _jack(rules: Rules) -> Lesson:
    idea = _(
        "A jack stops any card, so nobody gets a new wound. Old wounds still "
        "bleed, which makes a parry welcome when your rival is the one who is "
        "hurt."
    )
    step = Step(
        _("{second} is bleeding, and your number cards are high. Parry.", second=RIVAL),
        "JC",
        _(
            "JC stops 5C. You are unhurt, and {second} bleeds {cards} again.",
            second=RIVAL,
            cards=bleeding(rules, 4),
        ),
        {"*": _TOO_HIGH},
        then="5C",
        by_rule=True,
    )
    title, decks = _c("lesson", "The jack parries"), ["4C JC 10C  9C", "8C 5C 7C"]
    return Lesson("jack", title, idea, rules, decks, [step], before="4C, 8C")


def _joker(rules: Rules) -> Lesson:
    idea = _(
        "A joker, JK, turns a number card or a queen against its player, "
        "who takes it as a wound. The higher that card, the deeper the cut."
    )
    step = Step(
        _("Play the card that reflects."),
        "JK",
        _(
            "{second} plays 7C, takes it as a wound, and now bleeds {cards} in every round.",
            second=RIVAL,
            cards=bleeding(rules, 7),
        ),
        {"*": _("That is a number card. The joker is JK.")},
        then="7C",
        by_rule=True,
    )
    title = _c("lesson", "The joker reflects")
    return Lesson("joker", title, idea, rules, ["JK 8C 10C", "7C 9C 10C"], [step])


def _king(rules: Rules) -> Lesson:
    idea = _(
        "A king is a feint: you see your rival's card, and then play another of "
        "yours against it. You draw for both cards, so a feint costs your deck one more."
    )
    steps = [
        Step(
            _("Feint with your king."),
            "KC",
            _("The king is discarded, and {second} shows {card}.", second=RIVAL, card="8C"),
            {"*": _("That would be played blind. KC lets you look first.")},
            then="8C",
            by_rule=True,
        ),
        Step(
            _("Play the card that gets under 8C."),
            "7C",
            _("A sure hit: {second} takes a wound of 7. You draw two cards.", second=RIVAL),
            {"*": _("That is higher than 8C, so you would take the wound.")},
            by_rule=True,
        ),
    ]
    title = _c("lesson", "The king feints")
    return Lesson("king", title, idea, rules, ["KC 7C 10C", "8C 9C 10C"], steps)


def _queen(rules: Rules) -> Lesson:
    idea = _(
        "Against a number card, a queen lets you discard one of your wounds. You "
        "take that number card in its place, even if it is worse. So keep her "
        "until you have a deep wound."
    )
    steps = [
        Step(
            _("You have wounds of 1 and 8. Play your queen."),
            "QC",
            _("{second} shows 2C, which will replace one of your wounds.", second=RIVAL),
            {"*": _("That card heals nothing. Your queen is QC.")},
            then="2C",
            by_rule=True,
        ),
        Step(
            _("Swap your deepest wound for 2C."),
            "swap:8C",
            _("Your damage falls from 9 to 3."),
            {
                "swap:AC": _(
                    "That swaps a 1 for a 2, and makes things worse. Get rid of the deepest wound."
                )
            },
            by_rule=True,
        ),
    ]
    # One suit could bleed out before the queen is played.
    shaped = {**rules, "suits": max(2, rules["suits"])}
    title, decks = _c("lesson", "The queen dresses a wound"), ["4C 9C QC  10C 6C 10S", "AC 8C 2C"]
    return Lesson("queen", title, idea, shaped, decks, steps, before="4C, AC, 9C, 8C")


def _deck(rules: Rules) -> Lesson:
    pack = pack_of(rules["suits"])
    idea = _(
        "Each of you has a deck of {cards} cards: {suits} of each rank from ace to king, and "
        "{jokers}. Played and bled cards are shown, so you can count what your rival has left.",
        cards=count(pack),
        suits=rules["suits"],
        jokers=_n("{n} joker", "{n} jokers", cards_in(pack).count(JOKER)),
    )
    step = Step(
        _("{second} has no ace left. Play the card that no number card can wound.", second=RIVAL),
        "2C",
        _("2C gets under 3C. With the aces gone, no number card was lower."),
        {"*": _("{second} still has number cards that are lower than that.", second=RIVAL)},
        then="3C",
        by_rule=True,
    )
    title, decks = _c("lesson", "Count the cards"), ["2C 5C 9C", "3C 9C 10C"]
    lesson = Lesson("deck", title, idea, rules, decks, [step], options=["suits"])
    return after_ties(names_of([card for card in cards_in(pack) if value_of(card) == 1]), lesson)
