"""A short lesson for each rule in force. Their ideas are the guide's own sentences."""

from kibitz.base.text import Joined, Text, _, _c, _n
from kibitz.core.cards import RANKS, SUITS
from kibitz.core.coaching import Lesson
from kibitz.core.prose import ByScreen
from kibitz.games.maumau.coach.lesson_deal import FIRST, SECOND, THIRD, Deal
from kibitz.games.maumau.notation import POINTS, ranks_in_pack
from kibitz.games.maumau.words import guide

_MOVES_AGAIN = _("{second} misses a turn, and you move again.", second=SECOND)


def rule_lessons(deal: Deal) -> list[Lesson]:
    rules, has = deal.rules, deal.has
    in_force = {
        _matching: True,
        _drawing: True,
        _penalties: has("p"),
        _wishing: has("w"),
        _skips: has("k"),
        _scoring: True,
        _mau: rules["mau_penalty"],
        _king: rules["king_penalty"],
        _reversals: has("r") and (rules["players"] > 2 or rules["reverse_skips"]),
        _again: has("g"),
        _several: rules["several_cards"],
        _ace_round: has("o"),
        _ban: has("x"),
        _red_seven: has("p") and rules["red_seven_returns"],
        _playing_on: rules["play_to_end"],
        _first_wish: has("w") and rules["first_wish"] and not rules["plain_upcard"],
        _plain_upcard: rules["plain_upcard"] and any(map(has, "pkw")),
        _new_stock: rules["early_reshuffle"],
    }
    return [lesson(deal) for lesson, applies in in_force.items() if applies]


def _play(card: str) -> Text:
    return _("Play {card}.", card=card)


def _faces(cards: int) -> Text:
    return _n(
        "{second} has to draw {n} card.", "{second} has to draw {n} cards.", cards, second=SECOND
    )


def _matching(d: Deal) -> Lesson:
    idea = [
        _("Be the first to get rid of all your cards."),
        _("Play one card that has the suit or the rank of the top card of the pile."),
    ]
    suit = d.rule_step(
        _("{top} lies on the pile. Play a card of the same suit.", top=d("aH")),
        "cH",
        _(
            "{card} fits by its suit. {second} answers with {answer}.",
            card=d("cH"),
            second=SECOND,
            answer=d("bH"),
        ),
        then="bH",
    )
    rank = d.rule_step(
        _("You have no more of that suit. Play a card of the same rank as {top}.", top=d("bH")),
        "bS",
        _("{card} fits by its rank, and so changes the suit.", card=d("bS")),
    )
    return d.lesson(
        "matching", _c("lesson", "Suit or rank"), idea, "cH bS cC cD | bH aS aC aD | aH", suit, rank
    )


def _drawing(d: Deal) -> Lesson:
    rules, card = d.rules, d("aH")
    task, stock = _("Nothing of yours fits on {top}. Draw.", top=d("cH")), "aH"
    why = _("You get {card}. It fits, but it must wait: drawing ends your turn.", card=card)
    if rules["draw_until_fit"]:
        why, stock = (
            _("{miss} does not fit, so you draw on and get {card}.", miss=d("bD"), card=card),
            "bD aH",
        )
    elif rules["play_drawn"]:
        why = _("You get {card}, which fits.", card=card)
    steps = [d.rule_step(task, "draw", why)]
    if rules["play_drawn"]:
        steps.append(d.rule_step(_play(card), "aH", _("So you have drawn and played in one turn.")))
    idea = [guide.about_drawing(rules), guide.about_drawn_card(rules)]
    cards, options = f"aC bC bS | aS aD cD | cH {stock}", "free_draw play_drawn draw_until_fit"
    return d.lesson("drawing", _c("lesson", "Drawing"), idea, cards, *steps, options=options)


def _penalties(d: Deal) -> Lesson:
    rules, size = d.rules, d.rules["penalty_cards"]
    idea, after = guide.about_penalty_rank(rules, d.names), guide.about_after_penalty(rules)
    if rules["stack_penalty"]:
        answer = _("{second} passes the penalty back with {card}.", second=SECOND, card=d("pC"))
        task = _("The penalty has grown to {size} cards. Pass it on.", size=2 * size)
        steps = [
            d.rule_step(_play(d("pH")), "pH", answer, then="pC"),
            d.rule_step(task, "pD", Joined([_faces(3 * size), after]), then="draw"),
        ]
    else:
        idea.append(_("The penalty cannot be passed on."))
        steps = [d.rule_step(_play(d("pH")), "pH", Joined([_faces(size), after]))]
    options = "draw_rank penalty_cards stack_penalty play_after_penalty"
    return d.lesson(
        "sevens", _("Penalty cards"), idea, "pH pD aS bS | pC | cH", *steps, options=options
    )


def _wishing(d: Deal) -> Lesson:
    task = _("Play {card}, and wish the suit of your other cards.", card=d("wC"))
    why = _(
        "Now {second} has to follow {suit}, whatever the suit of {card}.",
        second=SECOND,
        suit=d.names.suit("S"),
        card=d("wC"),
    )
    wild, _typing, on_wild, no_answer, _upcard = guide.about_wilds(d.rules, d.names)
    idea = [wild, _("With it you wish a suit, which the next card must have."), on_wild]
    step = d.rule_step(task, "wC:S", Joined([why, no_answer]))
    title = _c("lesson", "Wishing a suit")
    return d.lesson(
        "wishing", title, idea, "wC aS bS | | cH", step, options="wild_rank wild_on_wild"
    )


def _skips(d: Deal) -> Lesson:
    steps = [d.rule_step(_play(d("kH")), "kH", _MOVES_AGAIN)]
    if d.rules["answer_skip"]:
        answer = _("{second} passes the skip back with {card}.", second=SECOND, card=d("kC"))
        task = _("You hold no other card of that rank. Pass.")
        steps = [
            d.rule_step(_play(d("kH")), "kH", answer, then="kC"),
            d.rule_step(task, "pass", _("You miss this turn, but draw nothing.")),
        ]
    idea, title = guide.about_skips(d.rules, d.names)[:2], _c("lesson", "Missing a turn")
    return d.lesson(
        "skips", title, idea, "kH aH bS | kC | cH", *steps, options="skip_rank answer_skip"
    )


def _scoring(d: Deal) -> Lesson:
    rules = d.rules
    cost = _n(
        "{second} still holds {card}, which counts {n} penalty point.",
        "{second} still holds {card}, which counts {n} penalty points.",
        POINTS[RANKS.index(d.ranks["b"])] if rules["card_points"] else 1,
        card=d("bS"),
        second=SECOND,
    )
    final = _("Had you ended on a penalty card, {second} would have had to draw.", second=SECOND)
    why = Joined([cost, final if rules["final_penalty"] and d.has("p") else None])
    step = d.rule_step(_("The first player out wins the round. Play your last card."), "aH", why)
    idea, options = (
        guide.about_scoring(rules, d.names)[:2],
        "card_points wild_doubles final_penalty",
    )
    return d.lesson(
        "scoring", _("Winning and scoring"), idea, "aH | bS | cH", step, options=options
    )


def _mau(d: Deal) -> Lesson:
    steps = [
        d.rule_step(
            _("You hold two cards, and one fits. Call mau."), "mau", _("It is still your turn.")
        ),
        d.rule_step(_play(d("aH")), "aH", _("You have one card left, and draw no penalty.")),
    ]
    return d.lesson(
        "mau",
        _("Calling mau"),
        guide.about_mau(d.rules),
        "aH bS | | cH",
        *steps,
        options="mau_penalty",
    )


def _king(d: Deal) -> Lesson:
    then = "draw" if d.rules["stack_penalty"] else ""
    step = d.rule_step(_play("KS"), "KS", _faces(d.rules["king_penalty"]), then)
    idea = guide.about_penalty_king(d.rules, d.names)
    return d.lesson(
        "king", _("Penalty king"), idea, "KS bH cH | aH bC bD | aS", step, options="king_penalty"
    )


def _reversals(d: Deal) -> Lesson:
    cards, why = "rH aS aD | | aH", _("{second} faces a skip.", second=SECOND)
    if d.rules["players"] > 2:
        cards = "rH aS aD | | | aH"
        why = _("Play turns round: {third} is next, and not {second}.", third=THIRD, second=SECOND)
    idea, step = guide.about_reversals(d.rules, d.names), d.rule_step(_play(d("rH")), "rH", why)
    options = "direction_change reverse_rank reverse_skips"
    return d.lesson("reversals", _("Reversals"), idea, cards, step, options=options)


def _again(d: Deal) -> Lesson:
    steps = [
        d.rule_step(_play(d("gH")), "gH", _("It is still your turn.")),
        d.rule_step(_play(d("aH")), "aH", _("That makes two cards in a row.")),
    ]
    idea = guide.about_again(d.rules, d.names)
    return d.lesson(
        "again", _("Play-again card"), idea, "gH aH bS bC | | cH", *steps, options="again_rank"
    )


def _several(d: Deal) -> Lesson:
    task = ByScreen(
        _("Play {move}, which promises another card of that rank.", move=d("aH:more")),
        _("Play {card} together with {other}, in that order.", card=d("aH"), other=d("aS")),
    )
    steps = [
        d.rule_step(task, "aH:more", _("It is still your turn.")),
        d.rule_step(
            _play(d("aS")), "aS", _("{card} lies on top, so its suit counts.", card=d("aS"))
        ),
    ]
    rule, _typing, powers, _call = guide.about_several(d.rules)
    title = _("Several cards at once")
    return d.lesson(
        "several", title, [rule, powers], "aH aS bS bC | | cH", *steps, options="several_cards"
    )


def _ace_round(d: Deal) -> Lesson:
    top, other = ("b", "c") if d.ranks["o"] == d.ranks["a"] else ("a", "b")
    other = "c" if d.ranks[other] == d.ranks["o"] else other
    idea, closed = guide.about_ace_rounds(d.rules, d.names)[:2], _("Now other ranks fit again.")
    draws = _("{second} holds no card of that rank, and has to draw.", second=SECOND)
    steps = [
        d.rule_step(
            _("Open an ace round with {card}.", card=d("oH")), "oH:round", draws, "draw, pass?"
        ),
        d.rule_step(_("Close it with {card}.", card=d("oD")), "oD", closed),
    ]
    cards = f"oH oD {top}S {other}H | | {top}H oC"
    return d.lesson("ace-round", _("Ace rounds"), idea, cards, *steps, options="ace_round")


def _ban(d: Deal) -> Lesson:
    task = _("{card} fits, but it is your last card. Draw.", card=d("xH"))
    step = d.rule_step(task, "draw", _("Such a card is best played while you still hold others."))
    idea = guide.about_ban(d.rules, d.names)
    return d.lesson(
        "last-card",
        _("Not as the last card"),
        idea,
        "xH | aS | aH aD",
        step,
        options="last_card_ban",
    )


def _red_seven(d: Deal) -> Lesson:
    task = _("{first} has no cards left, and waits. Play {card}.", first=FIRST, card=d("pH"))
    step = d.rule_step(
        task, "pH", _("{first} draws the penalty, and is back in play.", first=FIRST)
    )
    return d.lesson(
        "red-seven",
        _("Red seven brings back"),
        guide.about_red_seven(d.rules, d.names)[:2],
        "aD aH | pH cC | bD cD",
        step,
        options="red_seven_returns",
        seat=1,
        before="mau?, aD, draw, pass?, aH",
    )


def _playing_on(d: Deal) -> Lesson:
    why = _("Your hand is empty, but {second} and {third} play on.", second=SECOND, third=THIRD)
    step, idea = d.rule_step(_("Play your last card."), "aH", why), guide.about_ending(d.rules)[:1]
    return d.lesson(
        "playing-on", _("Play to the end"), idea, "aH | | | aS", step, options="play_to_end"
    )


def _first_wish(d: Deal) -> Lesson:
    task = _("{card} was turned up. Wish the suit of which you hold the most.", card=d("wH"))
    steps = [
        d.rule_step(task, "wH:S", _("It is still your turn.")),
        d.rule_step(
            _("Play a card of that suit."), "aS, bS", _("So the wish has cost you no card.")
        ),
    ]
    idea = guide.about_wilds(d.rules, d.names)[-1:]
    return d.lesson(
        "first-wish", _("First wish"), idea, "aS bS cD | | wH", *steps, options="first_wish"
    )


def _plain_upcard(d: Deal) -> Lesson:
    top = d(next(filter(d.has, "pkw")) + "H")
    task = _("{top} lies on the pile. Play a card of the same suit.", top=top)
    step = d.rule_step(task, "aH", _("Nobody played {card}, so it did nothing.", card=top))
    idea = [_("The card that is turned up at the start has no power.")]
    return d.lesson(
        "first-card",
        _("Plain first card"),
        idea,
        f"aH bS bC | | {top}",
        step,
        options="plain_upcard",
    )


def _new_stock(d: Deal) -> Lesson:
    """Five hands take all but two cards. Nothing fits in the learner's, which is the second."""
    played, top, ranks = d("aH"), d("bH"), ranks_in_pack(d.rules)
    rest = [rank + suit for suit in SUITS for rank in ranks if rank + suit not in (played, top)]
    size, fitting = len(rest) // 5, (d.ranks["a"], d.ranks.get("w"))
    own = [card for card in rest if card[-1] != "H" and card[:-1] not in fitting][:size]
    *others, last = (card for card in [played, *rest] if card not in own)
    hands = [others[at : at + size] for at in range(0, len(others), size)]
    cards = " | ".join(map(" ".join, [hands[0], own, *hands[1:], [top, last]]))
    why = _("At once {card} from under the top card has become the new stock.", card=top)
    step = d.rule_step(_("One card is left in the stock. Draw it."), "draw", why)
    idea = [_("The pile is reshuffled as soon as the stock is empty.")]
    title, options = _c("lesson", "A new stock"), "early_reshuffle"
    return d.lesson("new-stock", title, idea, cards, step, options=options, seat=1, before=played)
