"""Drives the full-screen app in tests."""

import asyncio
import functools
import re

from serving import PATIENCE

from kibitz.seats.sitting import Sitting
from kibitz.store.files import saved_games


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(asyncio.wait_for(test(*arguments, **named), 100))

    return run


def seated(
    match, seats="human smart smart smart smart smart", names="North East South West Up Down"
):
    count = match.game.players
    return Sitting(
        match, seats.split()[:count], names.split()[:count], saved_games.new_path("test")
    )


async def shown(pilot, pattern):
    async with asyncio.timeout(PATIENCE):
        while True:
            await pilot.pause(0.02)
            text = "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())
            if re.search(pattern, text):
                return text
