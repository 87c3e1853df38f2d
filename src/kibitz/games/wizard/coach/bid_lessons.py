"""The lessons on bidding well."""

from collections.abc import Iterator

from kibitz.base.text import Name, _
from kibitz.core.coaching import Lesson, Step
from kibitz.games.wizard.coach.lesson_table import Table
from kibitz.games.wizard.coach.reasons import THEMES


def bid_lessons(table: Table) -> Iterator[Lesson]:
    yield table.tactic(
        "counting-tricks",
        THEMES["counting-tricks"],
        _(
            "Count a trick for each wizard and each high trump. A high card of another colour "
            "is worth far less: its colour must be led, and nobody may trump it. The more "
            "players there are, the less it counts."
        ),
        ["Z G13 R11 B10  R13 G2 Y5 B3  G9 Y8 B12 R1  Y13 N B6 R4  G5 Y2 R7 B1  G7"],
        steps=[
            Step(
                _("Five are playing, and green is trump. What do you bid?"),
                "bid:2",
                _("Z and G13 should win. R11 and B10 look strong, but mostly lose."),
                {
                    "bid:0, bid:1": _("Too few. Hardly a card beats Z or G13, the highest trump."),
                    "*": _(
                        "Too many. Against four rivals, R11 and B10 mostly meet a higher card "
                        "or a trump."
                    ),
                },
            ),
        ],
    )
    deals_first = table.rules["dealer_leads"]
    dealer, others = "B13 B12 B10 B9 R13", "R9 R4 G11 Y6 B2  Y12 Y3 G5 R7 N"
    yield table.tactic(
        "naming-trump",
        THEMES["naming-trump"],
        _(
            "If the turned-up card is a jester, there is no trump. If it is a wizard, "
            "the dealer names the trump. A colour in which you hold many high cards "
            "brings you many likely tricks."
        ),
        [f"{dealer}  {others}  Z" if deals_first else f"{others}  {dealer}  Z"],
        seat=0 if deals_first else 2,
        steps=[
            Step(
                _("You are the dealer, and Z is turned up. Name the trump."),
                "trump:B",
                _(
                    "Four high trumps are four likely tricks, and every trick that you bid and "
                    "take is 10 points more."
                ),
                {
                    "trump:R": _("That gives you one trump. Another colour gives you four."),
                    "*": _("You hold no card of that colour, so only your rivals could trump."),
                },
            ),
        ],
    )
    if not table.has_open_bids or table.rules["blind_one_card"]:
        return
    yield table.tactic(
        "reading-bids",
        THEMES["reading-bids"],
        _(
            "Bids tell you about the cards that you cannot see. After high bids your "
            "own cards are worth less, and after low bids more. Here are two rounds "
            "with the same small trump."
        ),
        ["G11  Z  G3  G7", "B8  R4  G3  G9"],
        seat=2,
        before="bid:1, bid:1",
        steps=[
            Step(
                _(
                    "You hold the trump G3. There is one trick, and both rivals have bid it. "
                    "What do you bid?"
                ),
                "bid:0",
                _("Their bids promised strong cards, and here they are: G11 and Z."),
                {
                    "bid:1": _(
                        "Both expect to win. Most likely one of them has a higher trump or a "
                        "wizard."
                    )
                },
                then="G11, Z",
            ),
            Step(
                _("Play your card."),
                "G3",
                _("No trick, and 20 points for you. The next round is dealt."),
                then="bid:0",
                by_rule=True,
            ),
            Step(
                _(
                    "G3 again, and again it is trump. But this time {second} has bid 0. What "
                    "do you bid?",
                    second=Name(1),
                ),
                "bid:1",
                _(
                    "The same card, another bid: with no sign of strength against it, even a "
                    "small trump usually wins."
                ),
                {
                    "bid:0": _(
                        "A bid of 0 suggests a weak card, and most cards lose to any trump. G3 "
                        "will probably win."
                    )
                },
            ),
        ],
    )
