"""Janosch's lessons of the rules. A shuffle lists the hands, the turned-up card, then the stock."""

from collections.abc import Iterator

from kibitz.base.text import Joined, Name, _, _c, _n
from kibitz.core.coaching import Lesson, Step, rule_step
from kibitz.core.state import Rules
from kibitz.games.janosch.coach.choice import points
from kibitz.games.janosch.pack import pack_of

LIGHT_HANDS = ("JK JK JK", "JK JK AS", "JK AS AD", "AC AS AD", "AS AD 2C", "AS 2C 2D")
"""By their points."""
DRAWING_IS_DEARER = _(
    "A card from the stock counts over 6 points on average. A much lighter one lies open."
)


def table(rules: Rules, **shape: int) -> Rules:
    """With `max_rounds=1` the hands stay open on the table when the round ends."""
    usual = {"players": 2, "hand_size": 5, "decks": 1, "max_turns": 300, "max_rounds": 200}
    return {**rules, **usual, "score_limit": max(100, rules["score_limit"]), **shape}


def light_hand(rules: Rules, most: int = 5) -> tuple[int, str, int]:
    """Three cards that may call: their points, their names, and how many packs they need."""
    held = min(most, rules["call_limit"])
    return held, LIGHT_HANDS[held], 2 if held < 2 else 1


def worth(rules: Rules, cards: str) -> int:
    return pack_of(rules).points_in(cards.split())


def lessons_of_rules(rules: Rules) -> Iterator[Lesson]:
    yield from (_turn(rules), _sets_and_runs(rules), _jokers(rules), _calling(rules))
    if rules["call_limit"]:
        yield _asaf(rules, tie=False)
    if rules["asaf_on_tie"]:
        yield _asaf(rules, tie=True)


def _turn(rules: Rules) -> Lesson:
    king = worth(rules, "KS")
    if rules["face_values"] == "ten":
        values = _("An ace counts 1, a number its value, and a jack, queen or king 10.")
    else:
        values = _("An ace counts 1, a number its value, a jack 11, a queen 12 and a king 13.")
    aim = _("Points are bad, so make your hand light.")
    steps = [
        rule_step(
            _("Discard the card that counts the most."),
            "KS",
            _("That is {points} fewer.", points=points(king)),
            _("KS counts {number}, more than any other card of yours.", number=king),
        ),
        rule_step(
            _("Now pick up: an unknown card from the stock, or the open 2H. Take the open card."),
            "take:2H",
            _(
                "Your hand is down from {before} to 17. Now {second} may take your KS.",
                before=15 + king,
                second=Name(1),
            ),
            DRAWING_IS_DEARER,
        ),
    ]
    idea = Joined([aim, values, _("In each turn you discard, and then pick up one card.")])
    title, deal = _c("lesson", "Discard, then pick up"), "KS 7H 4D 3C AS  QD 9C 8S 6H 5D  2H"
    return Lesson("turn", title, idea, table(rules), [deal], steps, options=["face_values"])


def _sets_and_runs(rules: Rules) -> Lesson:
    idea = _(
        "You may discard several cards at once: a set of one rank, or a run of three or more in "
        "one suit. You still pick up only one, so your hand gets smaller."
    )
    steps = [
        rule_step(
            _("Discard your set: both nines together."),
            "9S 9H",
            _("18 points are gone in one move."),
            _("That is a single card. 9S and 9H can go together."),
        ),
        rule_step(
            _("Pick up the card that gives you a run."),
            "take:6D",
            _("Now you hold 4D 5D 6D. {second} discards QH and draws.", second=Name(1)),
            _("The open 6D goes with your 4D and 5D."),
            then="QH, draw",
        ),
        rule_step(
            _("Discard your run."),
            "4D 5D 6D",
            _("Only 2C is left. With the card that you pick up, that makes two instead of five."),
            _("That is a single card. 4D, 5D and 6D can go together."),
        ),
    ]
    deal = "9S 9H 4D 5D 2C  QH 8C 7S 3H AD  6D  JC"
    return Lesson("sets-and-runs", _c("lesson", "Sets and runs"), idea, table(rules), [deal], steps)


def _jokers(rules: Rules) -> Lesson:
    if rules["take_from_set"] == "ends":
        ends = _("Of a discarded set or run, only the first or the last card may be taken.")
    else:
        ends = _("Of a discarded run, only the first or the last card may be taken.")
    joker = _("A joker, JK, counts 0. It may join a set, or stand for a missing card of a run.")
    steps = [
        rule_step(
            _("Discard a run of three, with the joker in the gap."),
            "8S JK 10S",
            _("The joker stands for 9S. It lies in the middle, so nobody can take it."),
            _("That is no run. Between 8S and 10S just one card is missing."),
        ),
        Step(
            _("{first} has discarded 2H 3H 4H. Take the lighter end.", first=Name(0)),
            "take:2H",
            _("You are down to 8 points. The rest of that run is buried."),
            {"draw": DRAWING_IS_DEARER, "take:4H": _("That is allowed, but 2H counts less.")},
            by_rule=True,
        ),
    ]
    deal, idea = "2H 3H 4H QC 7D  8S JK 10S 5D AC  KD  6C", Joined([joker, ends])
    title = _c("lesson", "Jokers")
    return Lesson("jokers", title, idea, table(rules), [deal], steps, 1, "2H 3H 4H, draw")


def _calling(rules: Rules) -> Lesson:
    held, hand, decks = light_hand(rules, 4)
    final = rules["final_turns"]
    idea = [
        _n(
            "With at most {n} point you may call instead of discarding.",
            "With at most {n} points you may call instead of discarding.",
            rules["call_limit"],
        ),
        _("The others get one more turn.") if final else _("All hands are then shown at once."),
        _("If your hand is the lowest, you score nothing and the others score their hands."),
        _("With a total of {limit} or more you are out.", limit=rules["score_limit"]),
    ]
    step = rule_step(
        _("You hold {points}, and {name} has five cards. Call.", points=points(held), name=Name(1)),
        "call",
        _(
            "The round is over: {name} scores {points}, and you score nothing.",
            name=Name(1),
            points=points(32 if final else 38),
        ),
        _(
            "Then you must pick up, and may get a heavy card. "
            "Your hand is light enough to call now."
        ),
        then="10C, draw" if final else "",
    )
    return Lesson(
        "calling",
        _c("lesson", "Calling"),
        Joined(idea),
        table(rules, decks=decks, max_rounds=1, score_limit=rules["score_limit"]),
        [f"QS QH QD {_around(hand, 'KD 10C 8S 6H 5D')}  9H 4C"],
        [step],
        before=f"QS QH QD, take:{hand.split()[-1]}, KD, draw",
        options=["call_limit", "final_turns", "score_limit"],
    )


def _around(hand: str, rival: str) -> str:
    """The hand's last card is the turned-up one."""
    dealt, _space, last = hand.rpartition(" ")
    return f"{dealt}  {rival}  {last}"


def _asaf(rules: Rules, tie: bool) -> Lesson:
    """The learner gets low after the call, or without final turns just before it."""
    held, hand, decks = light_hand(rules)
    own, final, penalty = held if tie else 0, rules["final_turns"], rules["penalty"]
    card = ("JK", "AH", "2H", "3H", "4H", "5H")[own]
    rival = Name(0 if final else 1)
    if tie:
        title = _c("lesson", "Asaf on a tie")
        idea = _(
            "Under these rules a call must be strictly the lowest: an equal hand beats it too."
        )
    else:
        title = _c("lesson", "Asaf")
        idea = _(
            "A call fails if another hand ends up lower. That is Asaf: the caller scores the hand "
            "plus {penalty}, and the others still score theirs. So stay light even if another "
            "calls.",
            penalty=penalty,
        )
    steps = [
        rule_step(
            _("{name} has called. In your last turn, discard all that you can.", name=rival)
            if final
            else _("{name} may call soon. Discard all that you can.", name=rival),
            "KS KH KD",
            _("All gone! The card that you pick up will be your whole hand."),
            _("That leaves you with a king. All three can go as a set."),
        ),
        rule_step(
            _("Take the open {card}.", card=card),
            f"take:{card}",
            _(
                "Asaf! {name} has called with {points}, and you hold {own}. "
                "The caller scores {cost}, and you score {own}.",
                name=rival,
                points=points(held),
                own=own,
                cost=held + penalty,
            ),
            _("A card from the stock is likely to be heavier."),
            then="" if final else "call",
        ),
    ]
    return Lesson(
        "tie" if tie else "asaf",
        title,
        idea,
        table(rules, hand_size=3, decks=decks, max_rounds=1),
        [f"{hand}  KS KH KD  {card}" if final else f"KS KH KD  {hand}  {card}"],
        steps,
        seat=int(final),
        before="call" if final else "",
        options=["penalty", "asaf_on_tie"] if tie else ["penalty"],
    )
