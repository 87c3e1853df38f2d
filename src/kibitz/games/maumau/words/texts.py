"""Mau-Mau in words: what happened, and why a move is refused."""

from kibitz.base.text import Joined, Name, Text, _, _n, either
from kibitz.core.bits import members
from kibitz.core.cards import CARDS, NUMBER_OF, RANKS, names_of
from kibitz.core.faces import CardName, RankName, Spelled, SuitName
from kibitz.core.log import Event
from kibitz.core.prose import ByScreen
from kibitz.core.state import Rules
from kibitz.core.view import View
from kibitz.games.maumau import penalty_king
from kibitz.games.maumau.facts import MauMauFacts, facts_of
from kibitz.games.maumau.notation import POINTS, cards_ranked, packs_in_play, red_seven_in

LONGEST_SUM = 4


class Names:
    """What cards, suits and ranks are called. Only the short pack also has German suits."""

    def __init__(self, rules: Rules) -> None:
        self.either_pack = rules["deck_size"] == 32

    def bare_card(self, card: str) -> Text:
        return CardName(card, self.either_pack)

    def card(self, card: str) -> Text:
        return Spelled(self.bare_card(card), card)

    def cards(self, cards: list[str]) -> list[Text]:
        return [self.card(card) for card in cards]

    def suit(self, suit: str) -> Text:
        return SuitName(suit, self.either_pack)

    def rank(self, rank: str) -> Text:
        return RankName(rank, self.either_pack)


def is_wild(rules: Rules, card: str) -> bool:
    return card[:-1] == rules["wild_rank"] and not (
        card == penalty_king.KING and rules["king_penalty"]
    )


def narrate(rules: Rules, event: Event) -> Text | None:
    names, kind = Names(rules), event["type"]
    if kind == "round_over":
        return _round_over(event)
    if kind == "reshuffled":
        return _n(
            "{n} card from the pile becomes the new stock.",
            "{n} cards from the pile are shuffled into a new stock.",
            len(event["cards"]),
        )
    if "seat" not in event:
        return None
    name = Name(event["seat"])
    if kind == "dealt":
        return _(
            "Round {round} is dealt. Turned up: {card}. {name} starts.",
            round=event["round"] + 1,
            card=names.card(event["card"]),
            name=name,
        )
    if kind == "played" and event["wish"] and not event.get("ends_round"):
        card, suit = names.card(event["card"]), names.suit(event["wish"])
        return _("{name} plays {card} and wishes {suit}.", name=name, card=card, suit=suit)
    if kind == "played":
        return _("{name} plays {card}.", name=name, card=names.card(event["card"]))
    if kind == "wished":
        return _("{name} wishes {suit}.", name=name, suit=names.suit(event["wish"]))
    if kind == "drew":
        return _drew(names, name, event)
    if heart := red_seven_in(rules):
        return _red_seven(kind, name, names.card(heart)) or _announcement(kind, name)
    return _announcement(kind, name)


def _red_seven(kind: str, name: Text, card: Text) -> Text | None:
    return {
        "waits": _("{name} has no cards left. Only {card} can change that.", name=name, card=card),
        "returned": _("The {card} brings {name} back into play.", name=name, card=card),
        "went_out": _("{name} is out for good.", name=name),
    }.get(kind)


def _drew(names: Names, name: Text, event: Event) -> Text:
    if not event["count"]:
        return _("{name} finds no card left to draw.", name=name)
    if "cards" in event:
        return _("{name} draws {cards}.", name=name, cards=names.cards(event["cards"]))
    return _n("{name} draws {n} card.", "{name} draws {n} cards.", event["count"], name=name)


def _announcement(kind: str, name: Text) -> Text | None:
    return {
        "passed": _("{name} passes.", name=name),
        "skipped": _("{name} misses a turn.", name=name),
        "reversed": _("The direction of play changes."),
        "called_mau": _("{name} calls mau.", name=name),
        "forgot_mau": _("{name} forgets to call mau.", name=name),
        "ace_round_opened": _("{name} opens an ace round.", name=name),
        "ace_round_closed": _("{name} closes the ace round.", name=name),
        "moves_again": _("{name} has another turn.", name=name),
        "went_out": _("{name} has no cards left.", name=name),
    }.get(kind)


def round_note(event: Event) -> Text:
    ending = _("The move limit ends the round with nobody out.")
    if event["out"]:
        ending = _("{name} wins the round.", name=Name(event["out"][0]))
    return Joined([ending, doubling_note(event)])


def doubling_note(event: Event) -> Text | None:
    return _("A wild card ends it, so the points count double.") if event["doubled"] else None


def round_detail(rules: Rules, event: Event, seat: int) -> str:
    """How the cards left add up. Nothing where the points say it all, or a mod scores otherwise."""
    hand, factor = event["hands"][seat], 2 if event["doubled"] else 1
    values = [POINTS[RANKS.index(card[:-1])] if rules["card_points"] else 1 for card in hand]
    if not hand or sum(values) * factor != event["points"][seat]:
        return ""
    if rules["card_points"] and 1 < len(values) <= LONGEST_SUM:
        terms = " + ".join(map(str, values))
        return f"({terms}) × 2" if event["doubled"] else terms
    return f"{sum(values)} × 2" if event["doubled"] else ""


def _round_over(event: Event) -> Text:
    costs = [
        _n(
            "{name} is left with {cards}: {n} penalty point",
            "{name} is left with {cards}: {n} penalty points",
            event["points"][seat],
            name=Name(seat),
            cards=Joined(hand),
        )
        for seat, hand in enumerate(event["hands"])
        if hand
    ]
    return Joined([round_note(event), *costs], "\n")


def demand(rules: Rules, facts: MauMauFacts) -> Text:
    """What the pile asks of the next card."""
    names, top = Names(rules), facts["pile"][-1]
    rank, suit = names.rank(top[:-1]), names.suit(facts["wish"] or top[-1])
    if facts.get("promised"):
        return _("Now play another card of the rank {rank}.", rank=rank)
    if facts["phase"] == "facing_penalty" and (answers := _king_answers(rules, facts)):
        return _n(
            "Pass the penalty on with {cards}, or draw {n} card.",
            "Pass the penalty on with {cards}, or draw {n} cards.",
            facts["owed"],
            cards=either(names.cards(answers)),
        )
    if facts["phase"] == "facing_penalty" and top[:-1] != rules["draw_rank"]:
        return _n(
            "No card can pass this penalty on. Draw {n} card.",
            "No card can pass this penalty on. Draw {n} cards.",
            facts["owed"],
        )
    if facts["phase"] == "facing_penalty":
        return _n(
            "Pass the penalty on with another {rank}, or draw {n} card.",
            "Pass the penalty on with another {rank}, or draw {n} cards.",
            facts["owed"],
            rank=rank,
        )
    if facts["phase"] == "facing_skip":
        return _("Pass the skip on with another {rank}, or miss your turn.", rank=rank)
    if facts["ace_round_opener"] is not None:
        return _("An ace round is open: only the rank {rank} fits.", rank=rank)
    if facts["wish"]:
        return _("The wish is {suit}.", suit=suit)
    if is_wild(rules, top):
        return _("Follow the suit {suit}.", suit=suit)
    return _("Follow the suit {suit} or the rank {rank}.", suit=suit, rank=rank)


def _king_answers(rules: Rules, facts: MauMauFacts) -> list[str]:
    """The cards that pass the penalty on, where the penalty king makes them more than a rank."""
    top, rank = facts["pile"][-1], cards_ranked(rules["draw_rank"])
    answers = penalty_king.answers(NUMBER_OF[top], rank, penalty_king.king_in(rules))
    cards = [] if answers == rank else names_of(members(answers))
    if facts["ace_round_opener"] is not None:
        cards = [card for card in cards if card[:-1] == top[:-1]]
    if packs_in_play(rules) == 1:
        cards = [card for card in cards if card not in facts["pile"]]
    return cards


def refusal(view: View, move: str) -> Text | None:
    facts = facts_of(view)
    rules = view.game.rules
    if move not in view.game.move_numbers:
        return None
    if facts["phase"] == "wishing":
        return ByScreen(
            _("First wish a suit for the turned-up card: {moves}.", moves=either(view.legal)),
            _("First wish a suit for the turned-up card."),
        )
    if move == "mau":
        return _mau_refusal(view, rules, facts)
    if move in ("draw", "pass"):
        return _way_out_refusal(view, rules, facts, move)
    return _card_refusal(view, rules, facts, move)


def _playable(view: View) -> list[str]:
    cards = dict.fromkeys(move.partition(":")[0] for move in view.legal)
    return [card for card in cards if card in CARDS]


def _offer(view: View, names: Names) -> Text:
    if cards := _playable(view):
        return _("You can play {cards}.", cards=either(names.cards(cards)))
    if "draw" in view.legal:
        return _("None of your cards fits, so draw.")
    return _("You have no card to play, so pass.")


def _mau_refusal(view: View, rules: Rules, facts: MauMauFacts) -> Text:
    if not rules["mau_penalty"]:
        return _("Under these rules nobody calls mau.")
    if facts["called_mau"]:
        return _("You have already called mau. Now play a card.")
    if len(view.hand) == 2:
        return _("You can call mau only when you can play one of your two cards.")
    return _n(
        "Call mau when you hold two cards, just before you play one. You hold {n} card.",
        "Call mau when you hold two cards, just before you play one. You hold {n} cards.",
        len(view.hand),
    )


def _way_out_refusal(view: View, rules: Rules, facts: MauMauFacts, move: str) -> Text:
    phase = facts["phase"]
    if facts["called_mau"]:
        reason = _("After calling mau you must play a card.")
    elif phase in ("facing_penalty", "facing_skip") or facts.get("promised"):
        reason = demand(rules, facts)
    elif move == "draw" and phase != "normal":
        reason = _("You have already drawn in this turn.")
    elif move == "draw" and not facts["stock_size"] and len(facts["pile"]) == 1:
        reason = _("There is no card left to draw.")
    elif move == "draw":
        reason = _("You may draw only when no card fits.")
    elif "draw" in view.legal:
        reason = _("You cannot pass: play a card or draw one.")
    else:
        reason = _("You cannot pass while a card fits.")
    return Joined([reason, _offer(view, Names(rules))])


def _card_refusal(view: View, rules: Rules, facts: MauMauFacts, move: str) -> Text:
    names = Names(rules)
    card, _colon, addition = move.partition(":")
    named, wild = names.card(card), is_wild(rules, card)
    if card not in view.hand:
        held = Joined(view.hand)
        return _("You do not hold {card}. Your cards are {cards}.", card=named, cards=held)
    if card not in _playable(view):
        reason = last_card_ban(view) or _misfit(rules, facts, card)
        return Joined([reason, _offer(view, names)])
    if addition == "more":
        return _more_refusal(view, rules, card)
    if wild:
        wishes = [legal for legal in view.legal if legal[:-1] == card + ":"]
        return ByScreen(
            _("Wish a suit with {card}: {moves}.", card=named, moves=either(wishes)),
            _("Wish a suit with {card}.", card=named),
        )
    if addition != "round":
        return ByScreen(
            _("You cannot wish a suit with {card}. Play it as {move}.", card=named, move=card),
            _("You cannot wish a suit with {card}.", card=named),
        )
    if card[:-1] != rules["ace_round"]:
        return _("Under these rules {card} opens no ace round.", card=named)
    opener = facts["ace_round_opener"]
    if opener is not None and opener != view.seat:
        return _(
            "Only {name} can continue this ace round. Play {move}.", name=Name(opener), move=card
        )
    return _("For an ace round you need a second card of that rank. Play {move}.", move=card)


def last_card_ban(view: View) -> Text | None:
    """Why the seat's only card cannot be played, if its rank is the reason."""
    rules = view.game.rules
    if [card[:-1] for card in view.hand] != [rules["last_card_ban"]]:
        return None
    return _("You cannot finish with {card}.", card=Names(rules).card(view.hand[0]))


def _more_refusal(view: View, rules: Rules, card: str) -> Text:
    if not rules["several_cards"]:
        return _("Under these rules you play one card at a time.")
    if sum(held[:-1] == card[:-1] for held in view.hand) < 2:
        return _("You hold no second card of the rank {rank}.", rank=Names(rules).rank(card[:-1]))
    other = view.hand[view.hand[0] == card]
    return _("You cannot finish with {card}.", card=Names(rules).card(other))


def _misfit(rules: Rules, facts: MauMauFacts, card: str) -> Text:
    names, top = Names(rules), facts["pile"][-1]
    if facts["drawn"] not in (None, card):
        return _("After drawing you may play only the card that you drew.")
    if is_wild(rules, card) and is_wild(rules, top) and facts["phase"] != "facing_penalty":
        return _("A wild card cannot be played on another.")
    misfit = _("You cannot play {card} on {top}.", card=names.card(card), top=names.card(top))
    return Joined([misfit, demand(rules, facts)])
