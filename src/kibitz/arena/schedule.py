"""Who meets whom. Entrants are numbers, and a lower one is seeded higher."""

from itertools import combinations
from math import comb

Group = tuple[int, ...]
Bracket = int | list["Bracket"]
"""An entrant, or the table at which the winners of smaller brackets meet."""

MOST_BEST_OF = 999
MOST_TABLES = 200


def round_robin(entrants: int, seats: int) -> list[Group]:
    """Every possible table. If those are too many, fewer, where all play alike and all meet."""
    seats = min(seats, entrants)
    if seats == 2 or comb(entrants, seats) <= MOST_TABLES:
        return list(combinations(range(entrants), seats))
    # Shifted through all entrants, a pattern brings together any two whose distance occurs in it.
    unmet, groups = set(range(1, entrants)), []
    while unmet:
        pattern = [0]
        while len(pattern) < seats:
            gains = {
                other: len(_distances([*pattern, other], entrants) & unmet)
                for other in range(entrants)
                if other not in pattern
            }
            pattern.append(max(gains, key=gains.__getitem__))
        unmet -= _distances(pattern, entrants)
        groups += [tuple(sorted((p + s) % entrants for p in pattern)) for s in range(entrants)]
    return groups


def _distances(pattern: list[int], entrants: int) -> set[int]:
    return {(one - other) % entrants for one in pattern for other in pattern}


def stages(entrants: int, seats: int) -> int:
    count = 1
    while seats**count < entrants:
        count += 1
    return count


def bracket(entrants: list[int], seats: int, depth: int) -> Bracket:
    """The best seeds meet last, and get the byes."""
    if depth == 0:
        return entrants[0]
    shares: list[list[int]] = [[] for _seat in range(seats)]
    for place, entrant in enumerate(entrants):
        lap, index = divmod(place, seats)
        shares[-1 - index if lap % 2 else index].append(entrant)
    return [bracket(share, seats, depth - 1) for share in shares if share]
