"""The table, its viewers and its runner, with no store but a list."""

import asyncio
from copy import deepcopy

import pytest
from helpers import stacked

import kibitz
from kibitz.core.match import moves_of
from kibitz.table import commands
from kibitz.table.change import ConflictError, StoreError
from kibitz.table.commands import ANYBODY, Actor, BotMove, Move, Uncover
from kibitz.table.opening import table_around
from kibitz.table.presence import NOBODY
from kibitz.table.refusals import Refusal
from kibitz.table.runner import Runner
from kibitz.table.updates import ViewInfo
from kibitz.table.viewer import Viewer


def duel(kinds=("human", "human")):
    return table_around(stacked("knife-fight", "2C 3C 4C", "5S 6S 7S"), kinds, ["Ann", "Ben"])


def tokens(table):
    return [person.token_hash for person in table.state.people]


class ListStore:
    def __init__(self, *errors, fresh=None):
        self.changes, self.errors, self.fresh = [], list(errors), fresh

    async def load(self):
        return self.fresh

    async def save(self, table, change):
        if self.errors:
            raise self.errors.pop()
        self.changes.append(change)


def run(table, store, people, *sent):
    """The views that one device with these tokens hears, and the refusals that it gets."""
    heard = []

    async def play():
        runner, viewer = Runner(table, store, think=None), Viewer(heard.append, people)
        await runner.attach(viewer)
        for command in sent:
            try:
                await runner.submit(viewer, command)
            except Refusal as refusal:
                heard.append(refusal)

    asyncio.run(play())
    return [one for one in heard if isinstance(one, ViewInfo | Refusal)]


@pytest.mark.parametrize(
    "command",
    [
        Move(0, "5S"),
        Move(1, "2C"),
        commands.Start(),
        commands.Pause(),
        commands.Remove(2),
        commands.Assisted(),
        commands.TakeBack(),
        commands.PlayOn(1, 0),
        commands.Chat(" "),
        commands.Join("Cy", False, "hash"),
        commands.AcceptTransfer("wrong", "hash", "hash"),
    ],
    ids=repr,
)
def test_a_refusal_changes_nothing(command):
    table = duel()
    before = deepcopy(table.state), table.version, table.view(0)
    with pytest.raises(kibitz.KibitzError):
        table.apply(Actor(tokens(table)[0]), command, now=1)
    assert (table.state, table.version, table.view(0)) == before


def test_on_one_device_people_move_first_and_a_turn_that_has_passed_is_void():
    table = duel(["smart", "human"])
    assert table.due(NOBODY) == []
    table.apply(Actor(tokens(table)[0]), Move(0, "5S"), now=1)
    (turn,) = table.due(NOBODY)
    table.apply(Actor(tokens(table)[0]), commands.TakeBack(), now=1)
    table.apply(Actor(tokens(table)[0]), Move(1, "6S"), now=1)
    assert table.apply(ANYBODY, BotMove(turn, "2C"), now=1) is None
    assert moves_of(table.match) == [(1, "6S")]


def test_a_shared_device_shows_a_hand_only_from_uncovering_to_the_end_of_its_turn():
    table = duel()
    sent = [Move(0, "2C"), Uncover(0), Move(0, "2C"), Uncover(0), Uncover(1)]
    heard = run(table, ListStore(), tokens(table), *sent)
    shown = [
        one.code if isinstance(one, Refusal) else (one.view.seat, one.pass_to) for one in heard
    ]
    assert shown == [
        (None, 0),
        "not_seated",
        (0, None),
        (0, None),
        (None, 1),
        "illegal_move",
        (1, None),
    ]


def test_nobody_hears_of_a_move_that_was_not_stored():
    table = duel()
    first, refusal = run(table, ListStore(StoreError()), tokens(table)[:1], Move(0, "2C"))
    assert (first.n, refusal.code) == (0, "unavailable")


def test_after_a_conflict_the_command_is_applied_to_the_newer_table():
    table, newer = duel(), duel()
    newer.apply(Actor(tokens(newer)[1]), Move(0, "5S"), now=1)
    store = ListStore(ConflictError(), fresh=newer)
    run(table, store, tokens(table)[:1], Move(0, "2C"))
    assert moves_of(newer.match) == [(1, "5S"), (0, "2C")]
    assert [(change.version, change.move.number) for change in store.changes] == [(2, 1)]


def test_a_bot_that_crashes_is_told_of_and_leaves_nobody_waiting():
    async def think(turn, view):
        raise ZeroDivisionError

    async def play():
        heard = asyncio.Queue()
        await Runner(duel(["smart"] * 2), ListStore(), think).attach(Viewer(heard.put_nowait))
        while not isinstance(update := await asyncio.wait_for(heard.get(), 30), Refusal):
            pass
        return update

    refusal = asyncio.run(play())
    assert (refusal.code, str(refusal)) == ("bot_failed", "ZeroDivisionError()")
