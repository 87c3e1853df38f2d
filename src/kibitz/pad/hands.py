"""Whether a hand, entered by its ranks or as its sum, can have come out of the pack."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from kibitz.base.text import Text, _, _n, quoted
from kibitz.core.score_pad import Pack
from kibitz.pad.state import Entry


def number_of(entry: Entry, pack: Pack) -> int:
    if isinstance(entry, int):
        return entry
    return sum(pack.ranks[rank].points for rank in entry if rank in pack.ranks)


def ranks_left(pack: Pack, others: Sequence[Entry]) -> dict[str, int]:
    held = Counter(rank for hand in others if isinstance(hand, list) for rank in hand)
    return {name: rank.copies - held[name] for name, rank in pack.ranks.items()}


def hand_refusal(hand: Entry, pack: Pack, others: Sequence[Entry]) -> Text | None:
    """`others` are the round's other hands."""
    if isinstance(hand, list) and (refusal := _ranks_refusal(hand, pack, others)):
        return refusal
    points = number_of(hand, pack)
    worths = tuple((rank.points, rank.copies) for rank in pack.ranks.values())
    possible = _sums(worths, pack.largest_hand)
    if points < 0 or not possible >> points & 1:
        return _("No hand can add up to {points}.", points=points)
    in_pack = sum(worth * copies for worth, copies in worths)
    # A hand that cannot be has its own refusal.
    sums = [number_of(one, pack) for one in (hand, *others)]
    sums = [one for one in sums if one >= 0 and possible >> one & 1]
    if sum(sums) > in_pack:
        return _("All the cards together add up to only {points}.", points=in_pack)
    if not _fit_together(sums, pack):
        return _("The pack does not have the cards for all these hands.")
    return None


def _fit_together(sums: list[int], pack: Pack) -> bool:
    """Whether the low hands find enough low cards, and the high hands enough high ones."""
    cards = sorted(rank.points for rank in pack.ranks.values() for _copy in range(rank.copies))
    sums, most = sorted(sums), pack.largest_hand or len(cards)
    for count, highest in enumerate(sums, 1):
        low = [worth for worth in cards if worth <= highest]
        if count > len(low) or sum(sums[:count]) > sum(low):
            return False
        if sum(sums[-count:]) > sum(cards[-count * most :]):
            return False
    return True


def _ranks_refusal(hand: list[str], pack: Pack, others: Sequence[Entry]) -> Text | None:
    if not hand:
        return _("A hand has at least one card.")
    if pack.largest_hand and len(hand) > pack.largest_hand:
        return _n(
            "A hand has at most {n} card.", "A hand has at most {n} cards.", pack.largest_hand
        )
    left = ranks_left(pack, others)
    for rank, count in Counter(hand).items():
        if rank not in left:
            return _("The pack has no rank {rank}.", rank=quoted(rank))
        if count > left[rank]:
            copies = pack.ranks[rank].copies
            return _("The pack has only {count} of each such card.", count=copies)
    return None


@lru_cache(maxsize=32)
def _sums(worths: tuple[tuple[int, int], ...], largest_hand: int | None) -> int:
    """A mask of all that one or more cards can add up to."""
    cards = [worth for worth, copies in worths for _copy in range(copies)]
    sums = 0
    if largest_hand is None:
        for worth in cards:
            sums |= (sums | 1) << worth
        return sums
    by_size = [1] + [0] * largest_hand
    for worth in cards:
        for size in range(largest_hand, 0, -1):
            by_size[size] |= by_size[size - 1] << worth
            sums |= by_size[size]
    return sums
