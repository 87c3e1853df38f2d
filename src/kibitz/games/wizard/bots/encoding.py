"""A Wizard view as numbers."""

from mypy_extensions import i64

from kibitz.core.encoding import Block, Blocks, Numbers
from kibitz.core.state import Facts, Rules
from kibitz.games.wizard.notation import CARDS, COLOURS, MOST_TRICKS, PHASES


def blocks(rules: Rules) -> list[Block]:
    players, rounds = rules["players"], rules["rounds"]
    make = Blocks(players, CARDS, copies=4)
    count = len(rounds)
    best_score = sum(20 + 10 * tricks for tricks in rounds)
    return [
        make.cards("hand", "The cards held. None while bidding in a blind round."),
        make.choice("phase", "A 1 for naming trump, bidding or playing.", PHASES),
        make.number("round", "The round, from 0, over the number of rounds.", count, count),
        make.number("hand_size", "The cards dealt to each seat, in tens.", MOST_TRICKS, 10),
        make.seat("dealer", "A 1 for the seat that dealt."),
        make.seat("leader", "A 1 for the seat that bids first and leads the first trick."),
        make.card("turned_up", "The turned-up card, if any."),
        make.choice("trump", "A 1 for trump, if any: R, Y, G, B.", COLOURS),
        Block("bid_known", players, "By seat, 1 if its bid is made and shown.", _bid_known),
        make.number_by_seat("bids", "By seat, the known bid.", MOST_TRICKS),
        make.number_by_seat("tricks", "By seat, the tricks taken in this round.", MOST_TRICKS),
        make.plays("trick", "By seat, its card in the open trick."),
        make.choice("must_follow", "A 1 for the colour to follow, if any: R, Y, G, B.", COLOURS),
        make.seat("winning", "A 1 for the seat that is winning the open trick."),
        make.plays("played", "By seat, its cards in this round's finished tricks."),
        make.lists_by_seat("voids", "By seat, a 1 for each colour it did not follow.", COLOURS),
        make.cards_by_seat("open_hands", "By seat, a rival's card in a blind round."),
        make.number_by_seat(
            "scores", "By seat, the score in hundreds.", best_score, 100, least=-best_score
        ),
    ]


def _bid_known(out: Numbers, at: i64, facts: Facts) -> None:
    bids, observer = facts["bids"], facts["seat"]
    for bid in bids[observer:] + bids[:observer]:
        if bid is not None:
            out.put(at, 1.0)
        at += 1
