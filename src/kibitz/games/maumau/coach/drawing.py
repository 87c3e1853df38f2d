"""Why to play rather than draw or pass. Each reason answers what makes holding back tempting."""

from kibitz.base.text import Joined, _
from kibitz.core.cards import CARDS
from kibitz.core.claims import Fact, Reason
from kibitz.games.maumau.coach import themes
from kibitz.games.maumau.coach.comparison import Comparison
from kibitz.games.maumau.coach.effect import in_cards, number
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
    idea = _for_this_card(c) if len(good.run) == 1 else None
    usual = _("Waiting seldom pays, as the card has to go anyway: play {better} now.", **c.names)
    return Reason(Joined([idea or usual, sizes]), theme=themes.SHEDDING)


def _for_this_card(c: Comparison) -> Reason | None:
    good, state = c.good, c.state
    followers, card = good.followers(), CARDS[good.card]
    blanks = c.names | {"suit": c.suit, "cards": in_cards(followers), "card": card}
    if good.plays(state.wilds):
        if not number(followers):
            return None
        words = _(
            "Do not save a wild card at any price: {better} brings a suit in which you still "
            "hold {cards}.",
            **blanks,
        )
        return Reason(words, Fact("role", True, (card, "wild_rank")))
    if good.suit == c.bad.suit and (short := c.lacks(good.mover, good.suit)):
        words = _(
            "You need not hold back to keep a rival stuck: {name} did not follow {suit} earlier, "
            "and {better} stays in that suit.",
            **c.rival(good.mover) | blanks,
        )
        return Reason(words, short, followers)
    if not number(followers):
        words = _(
            "Play a lone card while it fits, even if you cannot follow suit next: {card} is your "
            "only card in {suit}, and such a card is the hardest to get rid of later.",
            **blanks,
        )
        return c.of_plain_cards(words, followers)
    if good.suit != c.bad.suit:
        words = _(
            "A matching rank is your chance to change to a suit of your own: {better} brings "
            "{suit}, in which you still hold {cards}.",
            **blanks,
        )
        return Reason(words, c.bad.followers())
    words = _(
        "There is no need to save a card to follow with: after {better} you still hold {cards} "
        "in {suit}.",
        **blanks,
    )
    return Reason(words)
