"""A Wizard view as numbers."""

from typing import Final

from mypy_extensions import i64

from kibitz.core.encoding import Block, Blocks, Numbers
from kibitz.core.state import Facts, Rules
from kibitz.games.wizard.notation import (
    COLOURS,
    MOST_TRICKS,
    ORDINARY_CARDS,
    PASSING,
    PHASES,
    card_of,
    moves_with,
    special_cards_in,
)

_WITH_CARDS: Final = ("hand", "phase", "turned_up", "trick", "played", "open_hands")


def blocks(rules: Rules) -> list[Block]:
    usual = _ordinary_blocks(rules)
    if not rules["special_cards"]:
        return usual
    known = [*ORDINARY_CARDS, *PHASES[:PASSING]]
    usual = [_only(block, known) if block.name in _WITH_CARDS else block for block in usual]
    return usual + _special_blocks(rules)


def _special_blocks(rules: Rules) -> list[Block]:
    players, names = rules["players"], rules["special_cards"]
    cards = special_cards_in(names)
    plays = [move for move in moves_with(names) if card_of(move) in cards]
    make, make_plays = Blocks(players, cards, copies=1), Blocks(players, plays, copies=1)
    found = [
        make.cards("hand", "The special cards held."),
        make.choice("phase", "A 1 for passing or for changing a bid.", PHASES[PASSING:]),
        make.card("turned_up", "The turned-up card, if it is special."),
        make.cards_by_seat("open_hands", "By seat, a rival's special card in a blind round."),
    ]
    found = [_only(block, cards + PHASES[PASSING:]) for block in found] + [
        _only(make_plays.plays("trick", "By seat, its special play in the open trick."), plays),
        _only(make_plays.plays("played", "By seat, its special plays in finished tricks."), plays),
    ]
    found = [block._replace(name=f"special_{block.name}") for block in found if block.size]
    if "juggler" in names:
        every = Blocks(players, ORDINARY_CARDS + cards, copies=1)
        found.append(every.card("passed", "The card that this seat passed in this round."))
    if "werewolf" in names:
        found.append(make.seat("werewolf", "A 1 for the seat that was dealt the werewolf."))
    return found


def _only(block: Block, names: list[str]) -> Block:
    """The block, blind to all cards and phases but these."""
    key, write_all, known = block.name, block.write, set(names)

    def write(out: Numbers, at: i64, facts: Facts) -> None:
        value = facts[key]
        if key in ("trick", "played"):
            value = [play for play in value if play[1] in known]
        elif key == "open_hands":
            value = [[card for card in hand if card in known] for hand in value]
        elif key == "hand":
            value = [card for card in value if card in known]
        elif value not in known:
            value = None
        write_all(out, at, {"seat": facts["seat"], key: value})

    return block._replace(write=write)


def _ordinary_blocks(rules: Rules) -> list[Block]:
    players, rounds = rules["players"], rules["rounds"]
    make = Blocks(players, ORDINARY_CARDS, copies=4)
    count = len(rounds)
    best_score = sum(20 + 10 * tricks for tricks in rounds)
    return [
        make.cards("hand", "The cards held. None while bidding in a blind round."),
        make.choice("phase", "A 1 for naming trump, bidding or playing.", PHASES[:PASSING]),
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
