"""Who sits where. Each function raises before it changes anything."""

import secrets
from collections.abc import Mapping, Sequence
from itertools import product

from kibitz.base.errors import KibitzError, RulesError
from kibitz.base.spelling import key_of
from kibitz.base.text import _, quoted
from kibitz.bots.ladder import proper_name, read_name
from kibitz.bots.user import check_fit
from kibitz.core.game import Game
from kibitz.core.registry import make_game
from kibitz.matches.names import HUMAN, LONGEST_NAME, seat_names, tidy
from kibitz.table.commands import Join
from kibitz.table.evening import TALLY_LINES_KEPT
from kibitz.table.options import TableLimits
from kibitz.table.refusals import Refusal, no_person
from kibitz.table.state import STAND_IN, Person, SeatState, TableState, guest_key, profile_of

USUAL_BOT = "smart"
ENDED_TOKENS_KEPT = 40


def usual_seats(players: int) -> list[str]:
    return [HUMAN] + [USUAL_BOT] * (players - 1)


def read_seat(typed: str) -> str:
    return HUMAN if key_of(typed) == HUMAN else proper_name(typed)


def game_for(name: str, rules: Mapping[str, object], seats: int | None) -> Game:
    """The number of players may come from the rules, from the seats, or from both alike."""
    if seats is not None and "players" not in map(key_of, rules):
        rules = {**rules, "players": seats}
    game = make_game(name, rules)
    if seats not in (None, game.players):
        raise RulesError(_("This game has {count} seats.", count=game.players))
    return game


def arrange(
    state: TableState, game: Game, wanted: Sequence[int | str], limits: TableLimits
) -> None:
    """Set the game, and give each seat to a person by id, to a bot by name, or to nobody yet."""
    seats = [_seat_for(state, game, entry, limits) for entry in wanted]
    for seat in seats:
        if (person := state.person(seat.person)) and wanted.count(person.id) > 1:
            raise Refusal("bad_seats", _("{name} is given twice.", name=quoted(person.name)))
    _keep_bots(state.seats, seats)
    state.game, state.rules, state.seats = game.name, game.rules, seats
    _name_bots(state)


def admit(state: TableState, newcomer: Join, limits: TableLimits) -> Person:
    """They get a free seat, or wait for one. Whoever returns to a seat waits for that."""
    name, wait = tidy(newcomer.name), newcomer.wait
    if len(name) > LONGEST_NAME:
        reason = _(
            "The name {name} is longer than {limit} letters.", name=quoted(name), limit=LONGEST_NAME
        )
        raise Refusal("bad_name", reason)
    free = next((seat for seat in state.seats if seat.empty and state.phase == "lobby"), None)
    if newcomer.returning:
        free, wait = None, True
    if free is None and (not wait or len(state.waiting()) >= limits.waiting_per_table):
        raise Refusal("table_full", _("Every seat at this table is taken."))
    state.people_ever += 1
    person = Person(state.people_ever, _unused_name(state, name), newcomer.token_hash)
    person.called, person.nameless = name, not name
    state.people.append(person)
    if free:
        free.person = person.id
    return person


def claim_of(state: TableState, person: Person) -> int | None:
    """The seat of the player whose name this one gave, unless they said that they are another."""
    wanted = None if person.namesake or person.shares else person.called.casefold()
    return state.seat_of(next((p for p in state.seated() if p.name.casefold() == wanted), None))


def rename(state: TableState, person: Person, wanted: str) -> None:
    person.name = ""
    person.name = _unused_name(state, tidy(wanted)[:LONGEST_NAME])
    person.called, person.nameless = wanted, False
    name_anew(state, person)


def name_anew(state: TableState, person: Person) -> None:
    """The latest match is to show what this person's seat is called from now on."""
    if state.phase != "lobby" and (seat := state.seat_of(person)) is not None:
        state.renamed = sorted({*state.renamed, seat})


def fill_seats(state: TableState) -> None:
    """Those who wait take the free seats, the empty ones first, and bots take the rest."""
    waiting = state.waiting()
    free = [seat for seat in state.seats if seat.empty or seat.filler]
    for seat in sorted(free, key=lambda seat: seat.filler):
        if waiting:
            seat.kind, seat.person = HUMAN, waiting.pop(0).id
            seat.bot_name, seat.filler = None, False
        else:
            seat.kind, seat.filler = STAND_IN, True
    _name_bots(state)


def move_up(state: TableState) -> None:
    """Let the next one begin, unless that has changed already. Everybody keeps their neighbours."""
    if state.match and state.opener in (0, state.seats[0].person):
        state.seats = [*state.seats[1:], state.seats[0]]
        state.moved_up += 1


def dismiss(state: TableState, person: Person) -> None:
    """The guests whom they brought go too. Whoever has a device of their own is away again."""
    for guest in [one for one in state.people if one.shares == person.id]:
        guest.shares = None
        if guest.token_hash == guest_key(guest.id):
            dismiss(state, guest)
    seat = state.seat_of(person)
    if seat is not None:
        state.seats[seat] = (
            SeatState() if state.phase == "lobby" else SeatState(STAND_IN, filler=True)
        )
        if state.phase == "playing":
            state.departed[seat] = person.name
        _name_bots(state)
    state.people.remove(person)
    end_token(state, person, "removed")
    state.former_names.pop(person.name, None)
    if profile_of(person.token_hash):
        former = [*state.former_names.items(), (person.name, person.token_hash)]
        state.former_names = dict(former[-TALLY_LINES_KEPT:])


def _seat_for(state: TableState, game: Game, entry: int | str, limits: TableLimits) -> SeatState:
    if isinstance(entry, int):
        if state.person(entry) is None:
            raise no_person()
        return SeatState(person=entry)
    try:
        kind = read_seat(entry)
        check_fit(kind, game)
    except KibitzError as error:
        raise Refusal("bad_seats", error.reason) from None
    budget = None if kind == HUMAN else read_name(kind)[1]
    if budget and (budget.playouts > limits.bot_playouts or budget.seconds > limits.bot_seconds):
        reason = _(
            "On this server a bot gets at most {playouts} playouts or {seconds} seconds a move.",
            playouts=limits.bot_playouts,
            seconds=f"{limits.bot_seconds:g}",
        )
        raise Refusal("bad_seats", reason)
    return SeatState(kind)


def _keep_bots(before: list[SeatState], after: list[SeatState]) -> None:
    """A bot that stays keeps its name, and so its line in the tally. A filler stays a filler."""
    old = {at: seat for at, seat in enumerate(before) if seat.kind != HUMAN}
    new = dict(enumerate(after))
    # Bots that have not changed places come first.
    for was, now in sorted(product(old, new), key=lambda places: places[0] != places[1]):
        if was in old and now in new and old[was].kind == new[now].kind:
            bot, seat = old.pop(was), new.pop(now)
            seat.bot_name, seat.filler = bot.bot_name, bot.filler


def _name_bots(state: TableState) -> None:
    for seat in state.seats:
        if seat.kind != HUMAN and seat.bot_name is None:
            seat.bot_name = _unused_name(state, "")


def _unused_name(state: TableState, wanted: str) -> str:
    """The name, with a number if somebody has it. For no name, a random one."""
    names = [person.name for person in state.people]
    names += [seat.bot_name for seat in state.seats if seat.bot_name]
    wanted = wanted or seat_names([HUMAN] * (len(names) + 1), names, secrets.randbits(64))[-1]
    taken, name, number = {name.casefold() for name in names}, wanted, 1
    while name.casefold() in taken:
        number += 1
        name = f"{wanted[: LONGEST_NAME - len(str(number)) - 1].rstrip()} {number}"
    return name


def end_token(state: TableState, person: Person, code: str) -> None:
    state.ended_tokens.pop(person.token_hash, None)
    ended = [*state.ended_tokens.items(), (person.token_hash, code)]
    state.ended_tokens = dict(ended[-ENDED_TOKENS_KEPT:])
