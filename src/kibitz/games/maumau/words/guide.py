"""How to play Mau-Mau under the rules in force."""

from kibitz.base.text import Joined, Text, _, _c, _n
from kibitz.core.cards import RANKS, SUITS
from kibitz.core.prose import ByScreen
from kibitz.core.state import Rules
from kibitz.core.table_layout import Section
from kibitz.games.maumau.notation import POINTS, packs_in_play, ranks_in_pack, red_seven_in
from kibitz.games.maumau.penalty_king import KING
from kibitz.games.maumau.words.texts import Names

Sentences = list[Text | None]


def guide(rules: Rules) -> list[Section]:
    names = Names(rules)
    sections = [
        Section(_("The aim and the deal"), _deal(rules, names)),
        Section(_("Your turn"), _turn(rules)),
        Section(_("Several cards at once"), about_several(rules)),
        Section(_("Penalty cards"), _penalties(rules, names)),
        Section(_c("lesson", "Missing a turn"), about_skips(rules, names)),
        Section(_("Reversals"), about_reversals(rules, names)),
        Section(_("Play-again card"), about_again(rules, names)),
        Section(_("Wild cards"), about_wilds(rules, names)),
        Section(_("Ace rounds"), about_ace_rounds(rules, names)),
        Section(_("Calling mau"), about_mau(rules)),
        Section(_("The last card"), about_ban(rules, names) + about_red_seven(rules, names)),
        Section(_("When the stock runs out"), _stock(rules)),
        Section(_("Winning and scoring"), about_ending(rules) + about_scoring(rules, names)),
    ]
    return [section for section in sections if any(section.sentences)]


def _deal(rules: Rules, names: Names) -> Sentences:
    suits = [Joined([names.suit(suit), "9" + suit]) for suit in SUITS]
    return [
        _("Be the first to get rid of all your cards."),
        _n(
            "The game uses {n} pack of {size} cards.",
            "The game uses {n} packs of {size} cards each.",
            packs_in_play(rules),
            size=rules["deck_size"],
        ),
        _n("Each player gets {n} card.", "Each player gets {n} cards.", rules["hand_size"]),
        _("One more card is turned up to start the pile. The rest lie face down as the stock."),
        _("The card that is turned up at the start has no power.")
        if rules["plain_upcard"]
        else None,
        ByScreen(
            _("A card is written as rank and suit: 9H is {card}.", card=names.bare_card("9H")),
            _("The suits are {suits}.", suits=suits),
        ),
    ]


def _turn(rules: Rules) -> Sentences:
    return [
        _("Play one card that has the suit or the rank of the top card of the pile."),
        _("On 10H, for example, you can play KH or 10S, but not KS."),
        about_drawing(rules),
        about_drawn_card(rules),
    ]


def about_drawn_card(rules: Rules) -> Text:
    if rules["play_drawn"]:
        return _("If the drawn card fits you may play it at once, but no other. Otherwise pass.")
    return _("Drawing ends your turn, even if the new card fits.")


def about_drawing(rules: Rules) -> Text:
    if rules["draw_until_fit"] and rules["free_draw"]:
        return _("Instead of playing you may draw, and then go on until a card fits.")
    if rules["draw_until_fit"]:
        return _("If a card fits you must play. If none does, draw until one fits.")
    if rules["free_draw"]:
        return _("If no card fits, draw one. You may also draw although a card fits.")
    return _("If a card fits you must play. If none does, draw one card.")


def about_several(rules: Rules) -> Sentences:
    if not rules["several_cards"]:
        return []
    return [
        _("With a card that fits you may play more of its rank. The last one goes on top."),
        ByScreen(
            _("Type them in order, such as 10H 10S. Or play 10H:more, and then the next."),
            _("Pick the one that fits first, then the others."),
        ),
        _("Their penalties add up. Any other power acts once, after the last card."),
        _("If that leaves you with two cards on the way, you can call mau then.")
        if rules["mau_penalty"]
        else None,
    ]


def _upcard_hits(rules: Rules) -> Text | None:
    if rules["plain_upcard"]:
        return None
    return _("If such a card is turned up at the start, it hits the first player.")


def _penalties(rules: Rules, names: Names) -> Sentences:
    if rules["draw_rank"] == "none" and not rules["king_penalty"]:
        return []
    return [
        *about_penalty_rank(rules, names),
        *about_penalty_king(rules, names),
        None if rules["stack_penalty"] else _("The penalty cannot be passed on."),
        about_after_penalty(rules),
        _upcard_hits(rules),
        _("If such a card ends the round, the next player still draws the whole penalty.")
        if rules["final_penalty"]
        else _("If such a card ends the round, nobody draws."),
    ]


def about_penalty_rank(rules: Rules, names: Names) -> Sentences:
    if rules["draw_rank"] == "none":
        return []
    size = rules["penalty_cards"]
    return [
        _n(
            "Each {rank} makes the next player draw {n} card.",
            "Each {rank} makes the next player draw {n} cards.",
            size,
            rank=names.rank(rules["draw_rank"]),
        ),
        _(
            "That player may play a card of the same rank instead. The penalty then grows by "
            "{size} and moves on, until somebody draws it all.",
            size=size,
        )
        if rules["stack_penalty"]
        else None,
    ]


def about_penalty_king(rules: Rules, names: Names) -> Sentences:
    if not rules["king_penalty"]:
        return []
    king, rank = names.card(KING), rules["draw_rank"]
    return [
        _n(
            "The {card} makes the next player draw {n} card, and has no other power.",
            "The {card} makes the next player draw {n} cards, and has no other power.",
            rules["king_penalty"],
            card=king,
        ),
        _(
            "It answers only {spade}, and only that card or a second {card} answers it.",
            spade=names.card(rank + "S"),
            card=king,
        )
        if rules["stack_penalty"] and rank not in ("none", "K")
        else None,
    ]


def about_after_penalty(rules: Rules) -> Text:
    if not rules["play_after_penalty"]:
        return _("Taking a penalty ends your turn.")
    if rules["free_draw"]:
        return _("After taking a penalty you may still play a card that fits, or pass.")
    return _("After taking a penalty you must play a card if one fits. Otherwise pass.")


def about_skips(rules: Rules, names: Names) -> Sentences:
    if rules["skip_rank"] == "none":
        return []
    return [
        _("Each {rank} makes the next player miss a turn.", rank=names.rank(rules["skip_rank"])),
        _("That player may play a card of the same rank instead, which passes the skip on.")
        if rules["answer_skip"]
        else _("With only two players in the round, you simply move again."),
        _upcard_hits(rules),
    ]


def about_reversals(rules: Rules, names: Names) -> Sentences:
    if not rules["direction_change"]:
        return []
    rank = names.rank(rules["reverse_rank"])
    if rules["players"] == 2 and rules["reverse_skips"]:
        return [
            _("In a game of two players each {rank} skips the other.", rank=rank),
            _upcard_hits(rules),
        ]
    if rules["players"] == 2:
        return [_("In a game of two players each {rank} is an ordinary card.", rank=rank)]
    return [
        _("Each {rank} reverses the direction of play.", rank=rank),
        None if rules["plain_upcard"] else _("It does so even if it is turned up at the start."),
        _("Once only two players are left, it skips instead.") if rules["play_to_end"] else None,
    ]


def about_again(rules: Rules, names: Names) -> Sentences:
    if rules["again_rank"] == "none":
        return []
    return [_("Each {rank} gives you another turn.", rank=names.rank(rules["again_rank"]))]


def about_wilds(rules: Rules, names: Names) -> Sentences:
    rank = rules["wild_rank"]
    if rank == "none":
        return []
    return [
        _("Each {rank} is wild: it fits whatever the suit.", rank=names.rank(rank)),
        ByScreen(
            _(
                "With it you wish a suit, which the next card must have: {move} wishes {suit}.",
                move=f"{rank}H:S",
                suit=names.suit("S"),
            ),
            _("With it you wish a suit, which the next card must have."),
        ),
        _("A wild card may be played on another.")
        if rules["wild_on_wild"]
        else _("A wild card cannot be played on another."),
        _("A wild card is no answer to a penalty.")
        if rules["stack_penalty"] and rules["draw_rank"] != "none"
        else None,
        _("If a wild card is turned up at the start, the first player wishes a suit, then moves.")
        if rules["first_wish"] and not rules["plain_upcard"]
        else _("A wild card that is turned up at the start stands for its own suit."),
    ]


def about_ace_rounds(rules: Rules, names: Names) -> Sentences:
    rank = rules["ace_round"]
    if rank == "none":
        return []
    return [
        ByScreen(
            _(
                "If you hold two or more cards of the rank {rank}, you may open an ace round "
                "with one that fits: {move}.",
                rank=names.rank(rank),
                move=f"{rank}H:round",
            ),
            _(
                "If you hold two or more cards of the rank {rank}, you may open an ace round "
                "with one that fits.",
                rank=names.rank(rank),
            ),
        ),
        _("While it is open, only that rank fits. Whoever plays no such card draws."),
        _("As its opener you may continue it in the same way while you hold another such card."),
        _("You close it by playing such a card in the ordinary way. Drawing leaves it open."),
    ]


def about_mau(rules: Rules) -> Sentences:
    if not rules["mau_penalty"]:
        return []
    return [
        _("Call mau just before you play your last card but one."),
        _n(
            "If you forget, you draw {n} card.",
            "If you forget, you draw {n} cards.",
            rules["mau_penalty"],
        ),
    ]


def about_ban(rules: Rules, names: Names) -> Sentences:
    if rules["last_card_ban"] == "none":
        return []
    rank = names.rank(rules["last_card_ban"])
    return [_("Your last card cannot have the rank {rank}. Draw instead.", rank=rank)]


def about_red_seven(rules: Rules, names: Names) -> Sentences:
    heart = red_seven_in(rules)
    if heart is None:
        return []
    return [
        _("After your last card you wait until your turn would come again."),
        _(
            "If the player just before you then plays {card}, you draw the whole penalty, lose "
            "that turn and are back in play.",
            card=names.card(heart),
        ),
        _("Otherwise you are out. Other penalties and skips pass over you while you wait."),
    ]


def _stock(rules: Rules) -> Sentences:
    return [
        _("As soon as the stock is empty, all of the pile but its top is shuffled into a new one.")
        if rules["early_reshuffle"]
        else _("When a card is needed, all of the pile but its top is shuffled into a new stock."),
        _("If even that gives no card, you must play if you can, and pass if you cannot."),
    ]


def about_ending(rules: Rules) -> Sentences:
    ending = _("A round ends as soon as somebody has no cards.")
    if red_seven_in(rules):
        ending = _("A round ends as soon as somebody is out.")
        if rules["play_to_end"]:
            ending = _("A round goes on until all players but one are out.")
    elif rules["play_to_end"]:
        ending = _(
            "Whoever has no cards is out. The others play on until only one of them is left."
        )
    return [
        ending,
        _n(
            "A round also ends after {n} move.",
            "A round also ends after {n} moves.",
            rules["move_limit"],
        ),
    ]


def about_scoring(rules: Rules, names: Names) -> Sentences:
    values = [
        Joined([names.rank(rank), POINTS[RANKS.index(rank)]]) for rank in ranks_in_pack(rules)
    ]
    return [
        _("The cards left in your hand cost penalty points: {values}.", values=Joined(values, ", "))
        if rules["card_points"]
        else _("Each card left in your hand costs one penalty point."),
        _("If a wild card ends the round, all points count double.")
        if rules["wild_doubles"] and rules["wild_rank"] != "none"
        else None,
        _(
            "Rounds follow, each started by the next player, until a total reaches {limit}. "
            "The lowest total wins.",
            limit=rules["points_limit"],
        )
        if rules["points_limit"]
        else _("The first player out wins. If nobody is out, the fewest penalty points win."),
    ]
