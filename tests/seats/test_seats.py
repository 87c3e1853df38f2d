"""One suite for both kinds of seat: at a table on this computer, and at one on a real server."""

from contextlib import ExitStack, closing

import pytest
from serving import PATIENCE, Server

import kibitz
from kibitz.core.match import moves_of, notes_of
from kibitz.seats import local_games
from kibitz.seats.remote import RemoteSeat
from kibitz.seats.session import Session
from kibitz.seats.tokens import open_table
from kibitz.table.commands import Assisted, Move, Pause, PlayOn, Start, TakeBack
from kibitz.table.refusals import Refusal
from kibitz.table.updates import ViewInfo

WIZARD = kibitz.game("wizard", 3, rounds=[2, 3])


class Player(Session):
    def until(self, condition):
        """Gives the updates that came meanwhile."""
        heard = []
        while not condition():
            self.all_shown(0)
            heard.append(self.take(PATIENCE))
            assert heard[-1]
        return heard

    def answer_to(self, command, kind):
        self.seat.send(command)
        while not isinstance(update := self.take(PATIENCE), kind):
            assert update
        return update

    def move(self):
        self.play(self.view.legal[0])
        return self.until(lambda: self.may_move or self.over)

    def finish(self):
        while not self.over:
            self.move()
        return self.seat.record(self.table.match)

    def begin(self, command):
        number = self.table.match
        self.seat.send(command)
        self.until(lambda: self.table.match > number and self.may_move)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(params=["local", "remote"])
def sit(request):
    """Seats Ann against bots, and waits for her turn."""

    def sit(game=WIZARD):
        kinds = ["human"] + ["smart"] * (game.players - 1)
        if request.param == "local":
            seat = local_games.new_game(game, kinds, ["Ann"], seed=1)
        else:
            url = request.getfixturevalue("server").url
            seat = RemoteSeat(open_table(url, game, kinds, "Ann", "en"), "en")
        player = seated.enter_context(closing(Player(seat)))
        player.until(lambda: player.may_move)
        return player

    with ExitStack() as seated:
        yield sit


@pytest.mark.parametrize(
    "game",
    [
        WIZARD,
        kibitz.game("mau-mau", move_limit=100),
        kibitz.game("janosch", max_rounds=1, max_turns=4),
        kibitz.game("knife-fight", suits=1),
    ],
    ids=lambda game: game.name,
)
def test_a_match_is_played_and_its_record_gives_every_view_again(sit, game):
    ann, seen = sit(game), []
    while not ann.over:
        seen += [one.view for one in ann.move() if isinstance(one, ViewInfo)]
    record = ann.seat.record(1)
    assert {view.seat for view in seen} == {0}
    assert seen[-1].to_dict() == record.view(0).to_dict()
    assert (ann.names[0], ann.table.phase, ann.table.last_finished) == ("Ann", "finished", 1)
    assert ann.latest.n == [seat for seat, _move in moves_of(record)].count(0)


def test_an_illegal_move_is_refused_with_its_reason_and_changes_nothing(sit):
    ann = sit()
    before = ann.latest
    refusal = ann.answer_to(Move(before.n, "bid:9"), Refusal)
    assert (refusal.code, refusal.fatal, ann.latest) == ("illegal_move", False, before)
    assert str(refusal)
    assert ann.may_move


def test_a_move_that_is_sent_twice_is_played_once(sit):
    ann = sit()
    move = Move(ann.latest.n, ann.view.legal[0])
    ann.move()
    before = ann.view
    assert (ann.answer_to(move, ViewInfo).view, ann.latest.n) == (before, move.n + 1)


def test_a_pause_holds_moves(sit):
    ann = sit()
    ann.seat.send(Pause())
    assert ann.answer_to(Move(ann.latest.n, ann.view.legal[0]), Refusal).code == "paused"
    assert not ann.may_move
    ann.answer_to(Pause(False), ViewInfo)
    assert ann.may_move


def test_help_is_noted_for_that_match_alone(sit):
    ann = sit()
    assert ann.may_coach(0)
    ann.seat.send(Assisted())
    assert notes_of(ann.finish())["assisted"] == [0]
    ann.begin(Start())
    assert "assisted" not in notes_of(ann.finish())


def test_with_a_rematch_the_next_one_begins(sit):
    ann = sit()
    assert ann.answer_to(Start(), Refusal).code == "in_play"
    ann.finish()
    first, n = ann.names, ann.latest.n
    ann.begin(Start())
    assert (ann.names, ann.view.seat, ann.latest.n) == ([*first[1:], "Ann"], 2, n)


def test_playing_on_repeats_the_first_moves_and_counts_once(sit):
    ann = sit()
    first, tally = ann.finish(), ann.table.tally
    ann.begin(PlayOn(1, 4))
    copy = ann.finish()
    assert moves_of(copy)[:4] == moves_of(first)[:4]
    assert (notes_of(copy)["origin"], notes_of(copy)["assisted"]) == (notes_of(first)["id"], [0])
    assert ann.table.tally == tally


def test_only_a_table_on_this_computer_takes_a_move_back(sit):
    ann = sit()
    before = ann.view
    ann.move()
    assert ann.latest.can_take_back == bool(ann.local)
    if ann.local:
        assert ann.answer_to(TakeBack(), ViewInfo).view == before
    else:
        assert ann.answer_to(TakeBack(), Refusal).code == "bad_message"
