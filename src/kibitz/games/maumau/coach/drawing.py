"""Why to play rather than draw or pass."""

from kibitz.base.text import Joined, Name, _
from kibitz.core.bits import NONE, has
from kibitz.core.cards import CARDS
from kibitz.core.claims import Fact, Reason
from kibitz.games.maumau.coach import themes
from kibitz.games.maumau.coach.comparison import FEW_CARDS, Comparison
from kibitz.games.maumau.coach.effect import in_cards, matching, number
from kibitz.games.maumau.coach.planning import prepared_run
from kibitz.games.maumau.notation import DRAW, MAU, PASS


def shedding(c: Comparison) -> Reason | None:
    good, bad = c.good, c.bad
    if bad.move not in (DRAW, PASS) or not good.shed():
        return None
    if bad.draws_on:
        words = _("Do not draw by choice: you would take cards until one fits, which may be many.")
        return Reason(words, good.run_fact(), theme=themes.SHEDDING)
    last = good.run[-1]
    plain = _("You can get rid of {cards} now.", cards=good.shed())
    if good.move == MAU:
        plain = _("Call mau, and you can get rid of {cards} now.", cards=good.shed())
    if last.moves_again():
        # The turn goes on, so the size of the hand says little yet.
        words, again = Joined([plain, _("It is still your turn.")]), good.fact("mover", c.seat)
        return Reason(words, good.run_fact(), again, theme=themes.KEEPING_THE_TURN)
    sizes = _(
        "Your hand then counts {a} instead of {b}.",
        a=Fact("left after", last.size, good.run_fact().about),
        b=bad.fact("size", bad.size),
    )
    is_single = len(good.run) == 1 and good.card != NONE
    idea = (_for_this_card(c) or _why_not_wait(c)) if is_single else None
    return Reason(Joined([idea or plain, sizes]), good.run_fact(), theme=themes.SHEDDING)


def _for_this_card(c: Comparison) -> Reason | None:
    good, state = c.good, c.state
    followers, card = good.followers(), CARDS[good.card]
    blanks = c.names | {"suit": c.suit, "cards": in_cards(followers), "card": card}
    if good.penalty:
        words = _(
            "{better} sheds a card and attacks too: {name} faces {cards}.",
            name=Name(good.victim),
            cards=in_cards(good.fact("penalty", good.penalty, good.victim)),
            **c.names,
        )
        return Reason(words)
    if run := prepared_run(c):
        return run
    # A row is realistic only if the pile may stay as it is until the next turn.
    if len(good.row) > 1 and state.seats_in_play() == 2 and c.lacks(good.mover, good.suit):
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
    return None


def _why_not_wait(c: Comparison) -> Reason | None:
    """Why drawing is dear just now, or else why it tempts."""
    good, state = c.good, c.state
    blanks = c.names | {"card": CARDS[good.card], "suit": c.suit}
    if good.size == 1 and not has(state.banned_last, good.kept[0]):
        words = _("After {better} a single card stands between you and going out.", **blanks)
        return Reason(words, good.fact("size", 1))
    if lacked := c.lacked_suit(good.mover):
        return lacked
    holders = [seat for seat in range(state.players) if seat != c.seat and state.hand_size(seat)]
    if holders and state.hand_size(rival := min(holders, key=state.hand_size)) <= FEW_CARDS:
        blanks |= c.rival(rival)
        words = _("Shed {card} while there is time: {name} holds only {held}.", **blanks)
    elif good.plays(state.wilds):
        return None
    elif (saved := good.keeps(state.allowed_for(c.seat) & state.wilds)).value:
        words = _("You can save {cards} and still shed {card}.", cards=saved, **blanks)
    elif number(followers := good.followers()):
        words = _(
            "{card} is not worth saving: without it you still hold {cards} to follow {suit}.",
            cards=in_cards(followers),
            **blanks,
        )
    elif (partners := good.keeps(matching(good.card) & ~state.wilds)).value:
        words = _(
            "Keeping {card} as a link to {cards} is tempting, but not worth a turn here.",
            cards=partners,
            **blanks,
        )
    else:
        words = _("{card} goes with none of your plain cards, so shed it while it fits.", **blanks)
        return Reason(words, partners)
    return Reason(words)
