"""A Mau-Mau view as numbers."""

from mypy_extensions import i64

from kibitz.core.cards import NUMBER_OF, SUITS
from kibitz.core.encoding import Block, Blocks, Numbers
from kibitz.core.state import Facts, Rules
from kibitz.games.maumau.notation import PHASES, POINTS, SUITED_CARDS, packs_in_play, red_seven_in


def blocks(rules: Rules) -> list[Block]:
    players, packs, limit = rules["players"], packs_in_play(rules), rules["move_limit"]
    make = Blocks(players, SUITED_CARDS, copies=packs)
    cards = packs * rules["deck_size"]
    worst_score = rules["points_limit"] + 2 * max(POINTS) * cards
    most_owed = max(rules["penalty_cards"], rules["king_penalty"]) * (limit + 1)
    made = [
        make.cards("hand", "The cards held."),
        Block("top", len(SUITED_CARDS), "The top card of the pile.", _top),
        make.cards("pile", "The cards played since the last shuffle, the top one too."),
        make.choice("wish", "A 1 for the wished suit, if any: C, S, H, D.", SUITS),
        make.choice("phase", f"A 1 for the phase: {', '.join(PHASES)}.", PHASES),
        make.seat("turn", "A 1 for the seat to move."),
        make.choice("direction", "A 1 for play going up the seats, or down.", [1, -1]),
        make.number("owed", "The cards of a pending penalty, in tens.", most_owed, 10),
        make.card("drawn", "The card just drawn that may still be played, if any."),
        make.number("called_mau", "1 if the seat to move has called mau.", 1),
        make.seat("ace_round_opener", "A 1 for the seat whose ace round is open, if any."),
        make.number_by_seat("hand_sizes", "By seat, the cards held, in tens.", cards, 10),
        make.number("stock_size", "The cards in the stock, in tens.", cards, 10),
        Block("lacks", 4 * players, "By seat and suit, 1 where `suit_room` is 0.", _lacks),
        make.number("moves_made", "The moves of this round, over `move_limit`.", limit + 1, limit),
        make.number_by_seat("scores", "By seat, the penalty points in hundreds.", worst_score, 100),
    ]
    if rules["several_cards"]:
        made.append(make.number("promised", "1 if another card of the top rank must follow.", 1))
    if red_seven_in(rules):
        made += [
            _seats("waiting", "By seat, 1 if the red seven can still bring it back.", players),
            _seats("waiting_on_wild", "By seat, 1 if it waits after a wild card.", players),
            make.number("red_seven_played", "1 if the red seven was played in this turn.", 1),
        ]
    return made


def _seats(key: str, help: str, players: int) -> Block:
    def write(out: Numbers, at: i64, facts: Facts) -> None:
        for seat in facts[key]:
            out.put(at + (seat - facts["seat"]) % players, 1.0)

    return Block(key, players, help, write)


def _top(out: Numbers, at: i64, facts: Facts) -> None:
    out.put(at + NUMBER_OF[facts["pile"][-1]], 1.0)


def _lacks(out: Numbers, at: i64, facts: Facts) -> None:
    rooms, observer = facts["suit_room"], facts["seat"]
    for suits in rooms[observer:] + rooms[:observer]:
        for room in suits:
            if not room:
                out.put(at, 1.0)
            at += 1
