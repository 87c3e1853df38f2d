"""A short lesson for each of Janosch's house rules that changes play."""

from collections.abc import Iterator

from kibitz.base.text import Joined, Name, _, _c, either
from kibitz.core.cards import RANKS, SUITS
from kibitz.core.coaching import Lesson, rule_step
from kibitz.core.state import Rules
from kibitz.games.janosch.coach.lessons import light_hand, table
from kibitz.games.janosch.rules import HIGHEST_REBATED_TOTAL


def lessons_of_house_rules(rules: Rules) -> Iterator[Lesson]:
    if rules["take_from_set"] == "any":
        yield _any_of_a_set(rules)
    if rules["decks"] > 1:
        yield _two_packs(rules)
    if rules["slap_down"]:
        yield _slap_down(rules)
    if rules["halving"]:
        yield _rebate(rules)
    if rules["elimination"]:
        yield _elimination(rules)
    if rules["starter"] == "winner":
        yield _winner_starts(rules)
    if rules["reshuffle"] == "keep_last":
        yield _last_discard_stays(rules)


def _any_of_a_set(rules: Rules) -> Lesson:
    step = rule_step(
        _("{name} has discarded 6C 6H 6D. Take the card that gives you a run.", name=Name(0)),
        "take:6H",
        _("6H lay in the middle of the set. With it you hold 4H 5H 6H."),
        _("Only 6H goes with your 4H and 5H to make a run."),
    )
    return Lesson(
        "any-of-a-set",
        _c("lesson", "Taking from a set"),
        _("Of a set you may take any card, of a run only the first or last."),
        table(rules),
        ["6C 6H 6D QC 9D  KS 4H 5H 2C AS  JD  8S"],
        [step],
        seat=1,
        before="6C 6H 6D, draw, KS",
        options=["take_from_set"],
    )


def _two_packs(rules: Rules) -> Lesson:
    step = rule_step(
        _("Discard your set."),
        "9H 9H",
        _("18 points are gone in one move."),
        _("That is a single card. Your two 9H can go together."),
    )
    idea = [
        _("Two packs are shuffled together: 104 cards and four jokers."),
        _("A set may hold the same card twice: 7H 7H."),
    ]
    title, deal = _c("lesson", "Two packs"), "9H 9H 6C 4D AS  QD 10C 8S 6H 5D  JC"
    return Lesson(
        "two-packs", title, Joined(idea), table(rules, decks=2), [deal], [step], options=["decks"]
    )


def _slap_down(rules: Rules) -> Lesson:
    step = rule_step(
        _("You have discarded 9S. Draw from the stock."),
        "draw",
        _("You drew 9D, another nine. It is slapped down, and your hand is one card smaller."),
        _("An open card is never slapped down: only a drawn one."),
    )
    idea = [
        _("A drawn card of the rank that you have just discarded joins that discard at once."),
        _("Not so after a run, for a joker, or for a card that would be your only one."),
    ]
    return Lesson(
        "slap-down",
        _c("lesson", "Slap-down"),
        Joined(idea),
        table(rules),
        ["9S 6H 4D 3C AS  QD 10C 8S 7H 5D  KC  9D"],
        [step],
        before="9S",
        options=["slap_down"],
    )


def _rebate(rules: Rules) -> Lesson:
    """Each round has one turn, and the first has brought the learner 56 points."""
    every = rules["rebate_every"]
    totals = either(list(range(every, HIGHEST_REBATED_TOTAL + 1, every)))
    if rules["rebate"] == "fifty":
        rule = _("A total that rises to exactly {totals} drops by 50.", totals=totals)
    else:
        rule = _("A total that rises to exactly {totals} is halved.", totals=totals)
    step = rule_step(
        _("The round ends with this turn. Your total is 56, and you hold 35. Make it exactly 100."),
        "take:9D",
        _("56 and 44 make 100, and the rebate takes that down to 50."),
        _("You need exactly 9 more, and the open 9D makes sure of that."),
    )
    deals = ["KS 7H 4D 3C 2S AS  10C 10H 10D 9C 9H 8C  QD  5S"]
    deals += ["QS 7H 4D 3C 2S AS  10C 10H 7S 6C 2D KH  9D"]
    return Lesson(
        "rebate",
        _c("lesson", "The rebate"),
        Joined([rule, _("So a heavier hand can be the better one.")]),
        table(rules, hand_size=6, max_turns=1, max_rounds=2),
        deals,
        [step],
        seat=1,
        before="KS, draw, KH",
        options=["halving", "rebate", "rebate_every"],
    )


def _elimination(rules: Rules) -> Lesson:
    idea = [
        _("With a total of {limit} or more you are out.", limit=rules["score_limit"]),
        _("The others play on until fewer than two are left."),
        _("In this lesson the limit is 25, and the round ends with your turn."),
    ]
    steps = [
        rule_step(
            _("Discard as many points as you can."),
            "10S 10H 10D",
            _("30 points are gone, and you hold only 3."),
            _("All three tens can go as a set."),
        ),
        rule_step(
            _("Take the open {card}.", card="2H"),
            "take:2H",
            _(
                "{third} has reached the limit and is out. You and {second} play on.",
                second=Name(1),
                third=Name(2),
            ),
            _("A card from the stock is likely to be heavier."),
        ),
    ]
    return Lesson(
        "elimination",
        _c("lesson", "Elimination"),
        Joined(idea),
        table(rules, players=3, score_limit=25, max_turns=1),
        ["10S 10H 10D AS 2C  AD 3C 4S 5H 6D  KC QD 9S 8H 7C  2H"],
        steps,
        options=["elimination"],
    )


def _winner_starts(rules: Rules) -> Lesson:
    _held, hand, decks = light_hand(rules)
    step = rule_step(
        _("Your hand is light enough. Call."),
        "call",
        _("You have won the round, so the first turn of the new one is yours."),
        _("That is allowed, but this step asks you to call."),
        then="KD, draw" if rules["final_turns"] else "",
    )
    return Lesson(
        "winner-starts",
        _c("lesson", "The winner starts"),
        _("Whoever wins a round starts the next: the caller, or after Asaf the lowest hand."),
        table(rules, hand_size=3, decks=decks),
        [f"{hand}  KD 9C 8S  QH  6D"],
        [step],
        options=["starter"],
    )


def _last_discard_stays(rules: Rules) -> Lesson:
    """Each has discarded the card drawn in the turn before, until one is left in the stock."""
    cards = [rank + suit for suit in SUITS for rank in RANKS]
    hands, turned_up, stock = ["JK", *cards[:4], "JK", *cards[4:8]], cards[8], cards[9:]
    discards = [hands[4], hands[9], *stock[:-2]]
    step = rule_step(
        _("One card is left in the stock. Draw it."),
        "draw",
        _(
            "The earlier discards are the new stock. Your {card} can still be taken.",
            card=discards[-1],
        ),
        _("That is allowed, but this step asks you to draw."),
    )
    return Lesson(
        "new-stock",
        _c("lesson", "A new stock"),
        _("When the stock is empty, all discards but the last are shuffled into a new one."),
        table(rules),
        [" ".join([*hands, turned_up, *stock])],
        [step],
        before=", draw, ".join(discards),
        options=["reshuffle"],
    )
