"""A lesson for each theme, offered under the rules where its move proves the strongest."""

from kibitz.base.text import _
from kibitz.core.cards import RANKS
from kibitz.core.coaching import Lesson
from kibitz.games.maumau.coach import themes
from kibitz.games.maumau.coach.lesson_deal import FIRST, SECOND, Deal
from kibitz.games.maumau.coach.themes import THEMES
from kibitz.games.maumau.notation import POINTS

_CHOOSE = _("Which move is best?")
_NO_NEED_TO_DRAW = _("You may always draw, but you want fewer cards, and you hold one that fits.")
SMALLEST_SAVING = 6
"""In points, between the two cards of the lesson on shedding them."""


def tactic_lessons(deal: Deal) -> list[Lesson]:
    rules, ranks = deal.rules, deal.ranks
    if len(deal.plain) < 3:
        return []
    # Two cards of a rank go at once under `several_cards`, which changes what is best.
    singly, banned = not rules["several_cards"], ranks.get("x")
    wild, skip, penalty = (deal.has(role) and ranks[role] != banned for role in "wkp")
    may_pass_on = penalty and rules["stack_penalty"] and rules["penalty_cards"] > 1
    may_backfire = rules["play_after_penalty"] and not rules["play_drawn"]
    # Where a draw brings many cards, a rival's hand changes too fast for most plans.
    one_by_one, short_pack = not rules["draw_until_fit"], rules["deck_size"] == 32
    holds = {
        _shedding: rules["free_draw"] and singly and (short_pack or not rules["play_drawn"]),
        _long_suit: singly and one_by_one,
        _long_wish: wild and not (one_by_one or short_pack or rules["free_draw"]),
        _saving: wild,
        _keeping_the_turn: singly and (skip or deal.has("g")),
        _blocking: singly and (not _is_quick(deal) or rules["play_drawn"]),
        _attack: skip and one_by_one,
        _defence: may_pass_on and may_backfire,
        _passing_on: may_pass_on and not may_backfire,
        _wild_last: wild and rules["wild_on_wild"],
        _wild_last_but_one: wild and not rules["wild_on_wild"],
        _points: rules["card_points"] and one_by_one,
    }
    return [lesson for make, applies in holds.items() if applies and (lesson := make(deal))]


def _is_quick(d: Deal) -> bool:
    """Under these rules the lesson on blocking holds only with two cards in hand."""
    return bool(d.rules["draw_until_fit"] or d.rules["mau_penalty"])


def _shedding(d: Deal) -> Lesson:
    idea = _(
        "You may draw although a card fits, but that seldom pays. A card with no power is not "
        "worth saving: play it, even if you cannot follow it up."
    )
    why = _("You are down to two cards, and they fit on each other.")
    step = d.step(_CHOOSE, "aH", why, {"*": _NO_NEED_TO_DRAW})
    return d.lesson(themes.SHEDDING, THEMES[themes.SHEDDING], [idea], "aH aS bS | | cH", step)


def _long_suit(d: Deal) -> Lesson:
    idea = _(
        "Look one turn ahead. Keep cards that lead to one another by suit or by rank, and play "
        "the one that leaves such a row whole."
    )
    why = _("{one} can follow by suit, and {other} on that by rank.", one=d("bH"), other=d("bS"))
    link = _("{card} is your only link to {other}. Keep it for now.", card=d("bH"), other=d("bS"))
    step = d.step(_CHOOSE, "aH", why, {"bH": link, "*": _NO_NEED_TO_DRAW})
    return d.lesson(themes.LONG_SUIT, THEMES[themes.LONG_SUIT], [idea], "aH bH bS | | cH", step)


def _long_wish(d: Deal) -> Lesson:
    idea = _("Look one turn ahead. Wish a suit that you can follow when your turn comes again.")
    why = _("Unless the suit changes, both of your cards fit next time.")
    step = d.step(_CHOOSE, "wC:S", why, {"*": _("That leaves you no card of that suit.")})
    return d.lesson(themes.LONG_SUIT, THEMES[themes.LONG_SUIT], [idea], "wC aS bS | | cH", step)


def _saving(d: Deal) -> Lesson:
    idea = _(
        "A wild card gets you out of trouble when nothing else fits. So do not spend it early: "
        "with several cards in hand, play a plain one while you can."
    )
    why = _("You still have {wild} to get from any suit to {card}.", wild=d("wC"), card=d("bS"))
    keep = _("{card} fits as it is. Play it, and keep {wild}.", card=d("aH"), wild=d("wC"))
    step = d.step(_CHOOSE, "aH", why, {"*": keep})
    return d.lesson(themes.SAVING, THEMES[themes.SAVING], [idea], "aH wC bS | | cH", step)


def _keeping_the_turn(d: Deal) -> Lesson:
    role = "g" if d.has("g") else "k"
    idea = _(
        "Against one rival, a card that gives you another turn is a free move, if a card of "
        "yours fits on it. In the right order such cards empty your hand in one go."
    )
    ends = _("That ends your turn. {card} can keep it.", card=d(f"{role}H"))
    is_answered = role == "k" and d.rules["answer_skip"]
    again = (
        _("{second} has no answer, and you move again.", second=SECOND)
        if is_answered
        else _("It is still your turn.")
    )
    passes = "pass" if is_answered else ""
    link = _("{card} fits by its rank, and brings the suit that you need.", card=d(f"{role}D"))
    first = d.step(
        _("Start so that you can play all three cards in a row."),
        f"{role}H",
        again,
        {"*": ends},
        f"{passes}, mau?",
    )
    steps = [
        first,
        d.rule_step(_("Keep the turn once more."), f"{role}D", link, passes),
        d.rule_step(_("Play your last card."), "aD", _("Three cards in one go!")),
    ]
    key, cards = themes.KEEPING_THE_TURN, f"{role}H {role}D aD | bC cC bS | aH"
    return d.lesson(key, THEMES[key], [idea], cards, *steps)


def _blocking(d: Deal) -> Lesson:
    idea = _(
        "Whoever draws on a suit probably holds none of it. Remember that suit, and ask for it "
        "again."
    )
    hearts = d.names.suit("H")
    task = _(
        "{first} had to draw on {top}, and has now played the drawn card. What do you play?",
        first=FIRST,
        top=d("aH"),
    )
    why = _(
        "{first} still lacks {suit}, and will probably have to draw again.",
        first=FIRST,
        suit=hearts,
    )
    frees = _("That changes to a suit which {first} may well hold.", first=FIRST)
    step = d.step(task, "cH", why, {"bS": frees, "*": _NO_NEED_TO_DRAW})
    cards, before = "cC cD | bS cS | aH bH cH", "draw, pass?, draw, pass?, bH"
    if _is_quick(d):
        cards, before = "cC cD | bS cH | aH bH", "draw, bH, mau?"
    return d.lesson(
        themes.BLOCKING, THEMES[themes.BLOCKING], [idea], cards, step, seat=1, before=before
    )


def _attack(d: Deal) -> Lesson:
    idea = _(
        "Watch how many cards the others hold. A skip or a penalty is worth most against a "
        "rival who is about to go out."
    )
    task = _("Both rivals are down to one card. What do you play?")
    why = _("The skip hits {first}, who might have gone out on this turn.", first=FIRST)
    step = d.step(task, "kH", why, {"*": _("Then both rivals get a turn in which to go out.")})
    cards, before = "aH cC | bH cD | kH cH | aD", "mau?, aH, mau?, bH, mau?"
    return d.lesson(
        themes.ATTACK, THEMES[themes.ATTACK], [idea], cards, step, seat=2, before=before
    )


def _defence(d: Deal) -> Lesson:
    idea = _(
        "A penalty card is also your only answer to a penalty. If you play your last one "
        "early, the penalty may come back larger, and you have to draw it all."
    )
    why = _("You keep {card}, which fits on this suit and also answers a penalty.", card=d("pH"))
    back = _("{second} may pass the penalty back, and you would have no answer.", second=SECOND)
    step = d.step(_CHOOSE, "aH", why, {"pH": back, "*": _NO_NEED_TO_DRAW})
    return d.lesson(
        themes.DEFENCE, THEMES[themes.DEFENCE], [idea], "pH aH | | cH", step, before="mau?"
    )


def _passing_on(d: Deal) -> Lesson:
    idea = _(
        "A penalty card is also your only answer to a penalty. When one hits you, do not save "
        "yours: pass the penalty on."
    )
    why = _("You draw nothing and shed a card, and {first} faces a larger penalty.", first=FIRST)
    draws = _("Then you draw the penalty, although {card} would pass it on.", card=d("pS"))
    step, cards = d.step(_CHOOSE, "pS", why, {"*": draws}), "pH | pS aS bS | cH"
    return d.lesson(
        themes.DEFENCE, THEMES[themes.DEFENCE], [idea], cards, step, seat=1, before="pH"
    )


def _wild_last(d: Deal) -> Lesson:
    idea = _(
        "Under your rules a wild card fits on every suit, and on another wild card too. That "
        "makes it the best card to keep for last."
    )
    why = _("No change of suit can stop {wild} now.", wild=d("wC"))
    keep = _("{card} fits as it is. Play it, and keep {wild}.", card=d("aH"), wild=d("wC"))
    step = d.step(_CHOOSE, "aH", why, {"*": keep})
    return d.lesson(
        themes.GOING_OUT, THEMES[themes.GOING_OUT], [idea], "wC aH | | bH", step, before="mau?"
    )


def _wild_last_but_one(d: Deal) -> Lesson:
    idea = _(
        "Against one rival, a wild card is strongest as your last card but one. Wish the suit "
        "of your last card: your rival must play that suit or draw, and cannot answer with a "
        "wild card."
    )
    wrong = {
        "aH": _(
            "Then {second} could answer with a wild card, and {wild} does not fit on that.",
            second=SECOND,
            wild=d("wC"),
        ),
        "wC:C, wC:S, wC:D": _("The right card, but wish the suit of {card}.", card=d("aH")),
        "*": _NO_NEED_TO_DRAW,
    }
    why = _(
        "{second} has to follow that suit or draw, so {card} will probably fit.",
        second=SECOND,
        card=d("aH"),
    )
    step = d.step(_CHOOSE, "wC:H", why, wrong)
    return d.lesson(
        themes.GOING_OUT, THEMES[themes.GOING_OUT], [idea], "wC aH | | bH", step, before="mau?"
    )


def _points(d: Deal) -> Lesson | None:
    cost = {rank: POINTS[RANKS.index(rank)] for rank in d.plain}
    cheap, top, *_others, dear = sorted(cost, key=cost.__getitem__)
    if cost[dear] - cost[cheap] < SMALLEST_SAVING:
        return None
    idea = _(
        "In a match of several rounds, the cards that you are left with cost points. When a "
        "rival is about to go out, get rid of the dearest first."
    )
    task = _("{first} is down to one card. What do you play?", first=FIRST)
    blanks = {"dear": f"{dear}H", "a": cost[dear], "cheap": f"{cheap}H", "b": cost[cheap]}
    costs = _("Left in your hand, {dear} costs {a} points, and {cheap} only {b}.", **blanks)
    step = d.step(task, f"{dear}H", costs, {f"{cheap}H": costs, "*": _NO_NEED_TO_DRAW})
    cards, before = f"{top}H {top}C | {cheap}H {dear}H | {top}D", f"mau?, {top}H, mau?"
    return d.lesson(
        themes.POINTS,
        THEMES[themes.POINTS],
        [idea],
        cards,
        step,
        seat=1,
        before=before,
        points_limit=100,
    )
