"""What the players at a table are called."""

import random
from collections.abc import Sequence

from kibitz.base.errors import KibitzError
from kibitz.base.spelling import find, suggesting, whole_number
from kibitz.base.text import Name, Voice, _, printable, quoted
from kibitz.core.match import Match, notes_of

HUMAN = "human"
LONGEST_NAME = 24

# Animals that all our languages know by much the same name; one for each seat of the largest table.
_ANIMALS = """Alpaka Ara Bison Boa Dingo Dodo Emu Fenek Gecko Gepard Gnu Ibis Impala Jaguar Kakadu
Kiwi Koala Kobra Kolibri Kondor Lama Lemur Mamba Marabu Okapi Orka Panda Puma Tapir Tukan Wombat
Zebra"""


def tidy(name: str) -> str:
    return printable(" ".join(name.split()))


def seat_names(seats: Sequence[str], given: Sequence[str], seed: int) -> list[str]:
    """A name for each seat. Fewer names than seats go to the humans first."""
    names = [tidy(name) for name in given]
    if len(names) > len(seats):
        raise KibitzError(
            _(
                "There are more names ({names}) than seats ({seats}).",
                names=len(names),
                seats=len(seats),
            )
        )
    taken = [name.casefold() for name in names]
    for name in filter(None, names):
        if len(name) > LONGEST_NAME:
            reason = _(
                "The name {name} is longer than {limit} letters.",
                name=quoted(name),
                limit=LONGEST_NAME,
            )
            raise KibitzError(reason)
        if taken.count(name.casefold()) > 1:
            raise KibitzError(_("{name} is given twice.", name=quoted(name)))
    order = list(range(len(seats)))
    if len(names) < len(seats):
        order.sort(key=lambda seat: seats[seat] != HUMAN)
    named = dict(zip(order, names, strict=False))
    spare = [animal for animal in _ANIMALS.split() if animal.casefold() not in taken]
    random.Random(seed).shuffle(spare)
    return [named.get(seat) or (spare.pop() if spare else str(seat + 1)) for seat in sorted(order)]


def random_names(match: Match) -> list[str]:
    """The names that were drawn for people who gave none."""
    return drawn if isinstance(drawn := notes_of(match).get("random_names"), list) else []


def name_seats(match: Match, seats: Sequence[str], given: Sequence[str], seed: int) -> list[str]:
    """Like `seat_names`, and notes in the match which of the people's names are random."""
    names, chosen = seat_names(seats, given, seed), set(map(tidy, given))
    people = [name for name, kind in zip(names, seats, strict=True) if kind == HUMAN]
    notes_of(match)["random_names"] = [name for name in people if name not in chosen]
    return names


def seat_meant(typed: str, names: Sequence[str]) -> int:
    """The seat with this number, counting from 1, or else with this name."""
    number, name = whole_number(typed), typed if typed in names else find(typed, names)
    if number is not None and 1 <= number <= len(names):
        return number - 1
    if name is not None:
        return names.index(name)
    if number is not None:
        raise KibitzError(_("Seats count from 1 to {count}.", count=len(names)))
    complaint = _("Nobody at this table is called {name}.", name=quoted(typed))
    raise KibitzError(suggesting(complaint, typed, names))


def shown_names(names: Sequence[str] | None) -> list[str]:
    """A record's names, which anybody may have written, fit to be shown."""
    return [tidy(name)[:LONGEST_NAME] or str(seat) for seat, name in enumerate(names or (), 1)]


def names_in(match: Match, voice: Voice) -> list[str]:
    """Its record's names, or else its seats by number."""
    numbered = [voice(Name(seat)) for seat in range(match.game.players)]
    return shown_names(notes_of(match).get("names")) or numbered
