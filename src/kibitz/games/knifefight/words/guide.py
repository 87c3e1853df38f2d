"""How to play Knife Fight, under the rules in force."""

from kibitz.base.text import _, _n
from kibitz.core.bits import count
from kibitz.core.state import Rules
from kibitz.core.table_layout import Section
from kibitz.games.knifefight.notation import pack_of
from kibitz.games.knifefight.position import bleed_of

EXAMPLE_DAMAGE = 7


def guide(rules: Rules) -> list[Section]:
    return [_goal(rules["suits"]), _round(), _bleeding(rules["bleed_divisor"]), _powers(), _tips()]


def _goal(suits: int) -> Section:
    return Section(
        _("The goal"),
        [
            _("Two players fight, and your deck is your life: whoever runs out of cards loses."),
            _n(
                "You each have your own deck of {cards} cards: ace to king in {n} suit.",
                "You each have your own deck of {cards} cards: ace to king in {n} suits.",
                suits,
                cards=count(pack_of(suits)),
            ),
            _("That count includes two jokers.")
            if suits == 4
            else _("That count includes one joker."),
            _("You each shuffle your deck once and draw three cards."),
            _("A joker counts 0, an ace 1, a jack 11, a queen 12 and a king 13."),
            _("The other cards count their number, and suits never matter."),
        ],
    )


def _round() -> Section:
    return Section(
        _("A round"),
        [
            _("You both play a card face down, and then both cards are revealed."),
            _(
                "Of two number cards, ace to ten, the lower one wounds: whoever plays the higher "
                "card puts the lower one on their own damage pile."
            ),
            _("For example, a 4 against a 7 gives the player of the 7 a wound of 4."),
            _("Equal numbers do nothing. Cards that reach no damage pile are discarded."),
            _("Then you both draw back to three cards, and after that you both bleed."),
        ],
    )


def _bleeding(divisor: int) -> Section:
    return Section(
        _("Bleeding"),
        [
            _("Your damage is the sum of your damage pile, which stays from round to round."),
            _(
                "In every round, divide your damage by {divisor}, round up, and discard that many "
                "cards face up from your deck.",
                divisor=divisor,
            ),
            _n(
                "For example, {damage} damage costs {n} card in every round.",
                "For example, {damage} damage costs {n} cards in every round.",
                bleed_of(EXAMPLE_DAMAGE, divisor),
                damage=EXAMPLE_DAMAGE,
            ),
            _("If your deck is empty after the bleeding, you lose, whatever your hand holds."),
            _("If both decks are empty, the fight is a draw."),
        ],
    )


def _powers() -> Section:
    return Section(
        _("Special cards"),
        [
            _("A jack parries: it stops any card, even a king. Old wounds still bleed."),
            _(
                "A queen dresses a wound: against a number card, you discard one card of your "
                "damage pile and take the number card instead, even if it is worse."
            ),
            _("With no wound to discard, you just take the number card."),
            _(
                "A king feints: you discard it, and having seen your rival's card you play "
                "another, which has its full power."
            ),
            _("If you both play a king, you both choose again, face down."),
            _(
                "A king that is the last card in your hand cannot feint. It is a plain 13, which "
                "any number card, queen or joker beats."
            ),
            _(
                "A joker reflects: your rival takes their own number card or queen as a wound. "
                "A king still feints against it."
            ),
            _("Two queens or two jokers do nothing."),
        ],
    )


def _tips() -> Section:
    return Section(
        _("Tips"),
        [
            _("A low card hits more often, but a higher one cuts deeper."),
            _("An early wound bleeds in every later round, so the first rounds matter most."),
            _("Keep a queen until you have a deep wound to swap."),
            _("A feint shows you what to beat, but it costs you one more card from your deck."),
            _("Played and bled cards are public, so you can count what your rival has left."),
        ],
    )
