"""Why to play rather than draw or pass. Each reason answers what makes holding back tempting."""

from kibitz.base.text import Joined, _
from kibitz.core.bits import NONE
from kibitz.core.cards import CARDS
from kibitz.core.claims import Fact, Reason
from kibitz.games.maumau.coach import themes
from kibitz.games.maumau.coach.comparison import Comparison
from kibitz.games.maumau.coach.effect import in_cards, matching, number
from kibitz.games.maumau.notation import DRAW, PASS


def shedding(c: Comparison) -> Reason | None:
    good, bad = c.good, c.bad
    if bad.move not in (DRAW, PASS) or not good.shed():
        return None
    if bad.draws_on:
        words = _("Do not draw by choice: you would take cards until one fits, which may be many.")
        return Reason(words, good.run_fact(), theme=themes.SHEDDING)
    sizes = _(
        "Your hand then counts {a} instead of {b}.",
        a=Fact("left after", good.run[-1].size, good.run_fact().about),
        b=bad.fact("size", bad.size),
    )
    idea = _for_this_card(c) if len(good.run) == 1 and good.card != NONE else None
    usual = _("Waiting seldom pays, as the card has to go anyway: play {better} now.", **c.names)
    return Reason(Joined([idea or usual, sizes]), theme=themes.SHEDDING)


def _for_this_card(c: Comparison) -> Reason | None:
    good, state = c.good, c.state
    followers, card = good.followers(), CARDS[good.card]
    blanks = c.names | {"suit": c.suit, "cards": in_cards(followers), "card": card}
    if len(good.row) > 1:
        words = _(
            "Play, and look at what can follow: after {better} you could go on with {row}, each "
            "fitting on the one before.",
            row=Joined(good.row, ", "),
            **c.names,
        )
        if good.plays(state.wilds):
            words = Joined([_("This is the moment to spend the wild card."), words])
        return Reason(words, good.fact("is row", True, tuple(good.row)))
    if good.plays(state.wilds):
        if not number(followers):
            return None
        words = _(
            "Do not save a wild card at any price: {better} brings a suit in which you still "
            "hold {cards}.",
            **blanks,
        )
        return Reason(words, Fact("role", True, (card, "wild_rank")))
    if good.suit != c.bad.suit and number(followers) > number(c.bad.followers()):
        words = _(
            "A matching rank is your chance to change to a suit of your own: {better} brings "
            "{suit}, in which you still hold {cards}.",
            **blanks,
        )
        return Reason(words, c.bad.followers())
    partners = matching(good.card)
    count = c.unseen_of(partners)
    if 2 * number(count) > len(c.unseen):
        return None
    words = _(
        "A card that fits now may not fit again soon: {card} matches only {count} of the {total} "
        "unseen cards in suit or rank.",
        card=card,
        count=count,
        total=c.unseen_of(state.pack),
    )
    if (own := good.keeps(partners)).value or not good.kept:
        return Reason(words)
    return Reason(Joined([words, _("No card of your own matches it.")]), own)
