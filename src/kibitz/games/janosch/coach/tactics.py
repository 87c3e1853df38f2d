"""Janosch's lessons of tactics, each for the rules under which the engine confirms it."""

from collections.abc import Iterator

from kibitz.base.text import Name, Text, _
from kibitz.core.coaching import Lesson, Step, rule_step
from kibitz.core.state import Rules
from kibitz.games.janosch.coach import themes
from kibitz.games.janosch.coach.choice import points
from kibitz.games.janosch.coach.lessons import DRAWING_IS_DEARER, light_hand, table, worth

LEAST_PENALTY, HIGHEST_PENALTY = 5, 50


def lessons_of_tactics(rules: Rules) -> Iterator[Lesson]:
    limit = rules["call_limit"]
    # With a higher limit a small hand could call at once, and with a lower one it needs luck.
    for lesson, lowest, highest in (
        (_heavy, 4, 10),
        (_open_or_stock, 4, 10),
        (_together, 3, 7),
        (_building, 3, 25),
        (_joker, 3, 10),
        (_gifts, 3, 10),
    ):
        if lowest <= limit <= highest and rules["penalty"] <= HIGHEST_PENALTY:
            yield lesson(rules)
    if limit >= 2:
        yield from (_endgame(rules), _call_now(rules))
    if limit >= 3 and rules["penalty"] >= LEAST_PENALTY:
        yield _wait(rules)


def _lesson(
    theme: str, idea: Text, rules: Rules, deal: str, *steps: Step, before: str = "", seat: int = 0
) -> Lesson:
    return Lesson(theme, themes.THEMES[theme], idea, rules, [deal], steps, seat, before)


def _heavy(rules: Rules) -> Lesson:
    idea = _(
        "Points count, not cards. Light cards are what you need for a call, and they help the "
        "next player if you discard them. So shed a heavy card before a light set."
    )
    step = Step(
        _("What do you discard?"),
        "KS",
        _("You keep only 2 points. With the open 2C that is few enough to call next turn."),
        {"*": _("That keeps the heavy KS, and offers the next player an ace.")},
    )
    return _lesson(themes.HEAVY, idea, table(rules, hand_size=3), "KS AH AD  QD 8C 5S  2C", step)


def _open_or_stock(rules: Rules) -> Lesson:
    idea = _(
        "A card from the stock counts 6 to 7 points on average. Take the open card if it is "
        "clearly lighter, or if it completes a set or a run. Otherwise draw."
    )
    return _lesson(
        themes.PICK_UP,
        idea,
        table(rules, hand_size=3),
        "KS 9H 2C  QD 8C 5S  AD  6H 3S",
        Step(
            _("You have discarded KS. What do you pick up?"),
            "take:AD",
            _("Only a joker would be lighter."),
            {"draw": DRAWING_IS_DEARER},
            then="QD, draw",
        ),
        rule_step(
            _("Discard the card that counts the most."),
            "9H",
            _("You hold only 3 points."),
            _("9H counts more."),
        ),
        Step(
            _("And what do you pick up?"),
            "draw",
            _("QD was heavy and fitted nothing, so the stock was the better chance."),
            {"*": _("QD is heavy and fits nothing. Most cards of the stock are lighter.")},
        ),
        before="KS",
    )


def _together(rules: Rules) -> Lesson:
    idea = _(
        "Each discard takes a turn, so count how many turns your hand needs. Do not split a set "
        "or a run: cards that are left over must go one by one."
    )
    step = Step(
        _("You hold a pair and a run, which share a card. What do you discard?"),
        "6S 7S 8S, 8D",
        _("The run stays whole, so two turns are enough for these four cards."),
        {
            "8S 8D": _("That splits the run: 6S and 7S would then need a turn each."),
            "*": _("That splits the run, and sheds only one card."),
        },
    )
    deal = "6S 7S 8S 8D  QD 9C 5H 3H  KC"
    return _lesson(themes.TOGETHER, idea, table(rules, hand_size=4), deal, step)


def _building(rules: Rules) -> Lesson:
    idea = _(
        "Look at the open card before you discard. A heavy card is worth taking if it lets you "
        "shed several at once in your next turn."
    )
    return _lesson(
        themes.BUILDING,
        idea,
        table(rules),
        "9H 10H QH KH 7C  JS 8C 6S 4D 3H  JH  5C",
        Step(
            _("JH lies open. Plan ahead: what do you discard?"),
            "7C",
            _("Your lightest card, but the only one that has no place in the run."),
            {"*": _("Keep that: with JH, your four hearts make a run of five.")},
        ),
        Step(
            _("And what do you pick up?"),
            "take:JH",
            _(
                "You hold {points}, but only for a moment.",
                points=points(worth(rules, "9H 10H JH QH KH")),
            ),
            {"draw": _("Without JH your hearts are no run, and stay heavy.")},
            then="JS, draw",
        ),
        rule_step(
            _("Discard the whole run."),
            "9H 10H JH QH KH",
            _("All gone! The card that you pick up will be your whole hand."),
            _("All five cards can go at once."),
        ),
    )


def _joker(rules: Rules) -> Lesson:
    idea = _(
        "A joker counts nothing, so adding it to a set sheds no points, and the next player can "
        "take it. Keep it, or spend it on a run that sheds heavy cards."
    )
    step = Step(
        _("What do you discard?"),
        "KS",
        _("The heavy card is gone, and the joker stays with you."),
        {
            "KS JK": _("That sheds no more points than KS alone, and gives the joker away."),
            "2C": _("That keeps the heavy KS."),
            "*": _("That keeps the heavy KS, and gives the joker away."),
        },
    )
    return _lesson(themes.JOKERS, idea, table(rules, hand_size=3), "KS JK 2C  QD 8C 5S  9D", step)


def _gifts(rules: Rules) -> Lesson:
    idea = _(
        "The next player may take what you discard. Remember the open cards that they pick up, "
        "and do not hand them a card that fits, or a very light one."
    )
    step = Step(
        _("{name} has picked up 9D and 9H. What do you discard?", name=Name(0)),
        "8C",
        _("It sheds one point less than 9S, but does not add to the nines."),
        {
            "9S": _("With 9S, {name} could shed three nines at once.", name=Name(0)),
            "2S": _("That keeps both heavy cards, and gives a light one away."),
        },
    )
    deal, before = "KC QS 5D  9H 9S 8C  9D  2S", "KC, take:9D, 9H, draw, QS, take:9H"
    shape = table(rules, hand_size=3)
    return _lesson(themes.GIFTS, idea, shape, deal, step, before=before, seat=1)


def _endgame(rules: Rules) -> Lesson:
    idea = _(
        "Collecting pays only if you get another turn. When a rival has called or is about to, "
        "forget sets and runs to come, and keep as few points as you can."
    )
    if rules["final_turns"]:
        deal, before = f"{light_hand(rules)[1]}  KC 4C 3H  KD  6S", "call"
        task = _("{name} has called, and a king lies open. What do you discard?", name=Name(0))
    else:
        deal, before = "KS KH KD  KC 4C 3H  AS  6S", "KS KH KD, take:AS"
        task = _("{name} holds only AS, and kings lie open. What do you discard?", name=Name(0))
    return _lesson(
        themes.ENDGAME,
        idea,
        table(rules, hand_size=3, max_rounds=1),
        deal,
        Step(
            task,
            "KC",
            _("A pair of kings would have come too late."),
            {"*": _("There is no time to shed a pair of kings: KC would count against you.")},
        ),
        Step(
            _("And what do you pick up?"),
            "draw",
            _("No card of the stock could be heavier than a king."),
            {"*": _("No card counts more than a king, and most count less.")},
        ),
        before=before,
        seat=1,
    )


def _call_now(rules: Rules) -> Lesson:
    held, hand, _decks = light_hand(rules)
    first, second, third = hand.split()
    idea = _(
        "While the others hold many cards, call as soon as you may. A lighter hand earns you no "
        "more, and with each turn that you wait they shed points."
    )
    step = Step(
        _(
            "You hold {points}, and {name} has five cards. Call, or get lighter first?",
            points=points(held),
            name=Name(1),
        ),
        "call",
        _("Five cards are hardly ever that light, so the risk was small and the gain large."),
        {
            "*": _(
                "Then you must pick up, and may get a heavy card. Meanwhile the others shed points."
            )
        },
        then="10C, draw" if rules["final_turns"] else "",
    )
    deal = f"QS QH QD {first} {second}  KD 10C 8S 6H 5D  {third}  9H 4C"
    before = f"QS QH QD, take:{third}, KD, draw"
    return _lesson(themes.CALL_NOW, idea, table(rules, max_rounds=1), deal, step, before=before)


def _wait(rules: Rules) -> Lesson:
    held = min(4, rules["call_limit"])
    idea = _(
        "That you may call does not mean that you should. Count the others' cards first, and "
        "remember what they have picked up: few cards are often light ones."
    )
    step = Step(
        _("You may call. {name} has just picked up AC. What do you do?", name=Name(1)),
        f"{held}C",
        _("AC is the whole hand of {name}. By not calling you avoid Asaf.", name=Name(1)),
        {
            "call": _(
                "AC is the whole hand of {name}. Your call would be beaten, and cost you {cost}.",
                name=Name(1),
                cost=held + rules["penalty"],
            )
        },
    )
    deal, before = f"AC AH AD  2S 2H 2D  KD  {held}C", "AC AH AD, draw, 2S 2H 2D, take:AC"
    return _lesson(themes.WAIT, idea, table(rules, hand_size=3), deal, step, before=before)
