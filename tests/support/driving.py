"""Drives the full-screen app in tests."""

import asyncio
import functools
import re
import time

from serving import PATIENCE

from kibitz.seats import local_games
from kibitz.store.files import saved_games
from kibitz.table.commands import Actor, BotMove, Move
from kibitz.table.presence import NOBODY


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(asyncio.wait_for(test(*arguments, **named), 100))

    return run


def seated(
    match, seats="human smart smart smart smart smart", names="North East South West Up Down"
):
    count = match.game.players
    return local_games.seat_at(
        match, seats.split()[:count], names.split()[:count], saved_games.new_path("test")
    )


async def shown(pilot, pattern):
    async with asyncio.timeout(PATIENCE):
        while True:
            await pilot.pause(0.02)
            text = "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())
            if re.search(pattern, text):
                return text


def make(seat, command):
    """One command to a local seat's table before any screen has it, stored as usual."""
    table, person = seat.table, next(iter(seat.table.state.people), None)
    if isinstance(command, str):
        mover = table.match.to_move[0]
        person = table.state.person(table.state.seats[mover].person)
        turn = None if person else table.due(NOBODY)[0]
        command = BotMove(turn, command) if turn else Move(table.n_of(person), command)
    by = Actor(person and person.token_hash, table.state.host_hash)
    asyncio.run(seat.file.save(table, table.apply(by, command, time.time())))
    return seat


def played_out(seat):
    while not (match := seat.table.match).over:
        make(seat, match.legal(match.to_move[0])[0])
    return seat
