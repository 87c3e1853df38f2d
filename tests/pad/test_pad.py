"""What a pad asks, refuses and scores."""

import csv
import io
import random
from pathlib import Path

import pytest
from places import ROOT, SAMPLES

from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice
from kibitz.checks.trial import random_game
from kibitz.core.match import ranks_of, sheet_of
from kibitz.core.mod_loading import load_file
from kibitz.core.registry import game_class, game_names, make_game
from kibitz.core.score_pad import NOBODY
from kibitz.pad.changes import Correct, Enter, Rename, Sent, Stop, Strike, Undo, apply
from kibitz.pad.rounds import next_question
from kibitz.pad.sheet import Sheet
from kibitz.pad.spreadsheet import csv_of
from kibitz.pad.state import new_pad, pad_text, read_pad

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]
SPOKEN = Voice(names=NAMES)


class Keeper:
    """Ann starts the first round."""

    def __init__(self, game, players=3, **rules):
        first_dealer = make_game(game, {"players": players, **rules}).score_pad().deal().dealer
        self.sheet = Sheet(new_pad(game, rules, NAMES[:players], first_dealer, 0)[0])

    @property
    def question(self):
        return next_question(self.sheet.rounds[-1].asked)

    @property
    def problems(self):
        return [one.problem and SPOKEN(one.problem) for one in self.sheet.rounds]

    def do(self, change):
        pad = self.sheet.pad
        self.sheet = apply(pad, Sent(str(pad.changes), pad.changes, change), 100 + pad.changes)
        return self

    def enter(self, *entries):
        for entry in entries:
            self.do(Enter(self.question.key, entry.split() if isinstance(entry, str) else entry))
        return self

    def correct(self, number, entries):
        return self.do(Correct(number, self.sheet.pad.rounds[number] | entries))

    def refusal(self, act, *given):
        with pytest.raises(KibitzError) as refused:
            act(*given)
        return SPOKEN(refused.value.reason)


def entries_for(ending):
    """What somebody would write down who has watched the round."""
    entries = {}
    for kind, key in ("bid", "bids"), ("tricks", "tricks"):
        entries |= {f"{kind}.{seat}": number for seat, number in enumerate(ending.get(key, ()))}
    for seat, hand in enumerate(ending.get("hands", ())):
        entries[f"hand.{seat}"] = [card if card == "JK" else card[:-1] for card in hand]
    entries |= ending.get("noticed", {})
    if "caller" in ending:
        entries["caller"] = NOBODY if ending["caller"] is None else ending["caller"]
    if "doubled" in ending:
        entries["doubled"] = int(ending["doubled"])
        entries |= {f"out.{place}": seat for place, seat in enumerate([*ending["out"], NOBODY])}
    return entries


def note_bombs_and_clouds(events):
    """Add to each round's end what its score does not show."""
    for at, event in enumerate(events):
        if event["type"] == "dealt":
            noticed = {"bomb": 0, "cloud": NOBODY}
        elif event.get("bombed"):
            noticed["bomb"] = 1
        elif event["type"] == "bid":
            noticed[f"bid.{event['seat']}"] = event["bid"]
        elif event["type"] == "bid_changed":
            noticed |= {"cloud": event["seat"], "new_bid": event["bid"]}
        elif event["type"] == "round_over":
            events[at] = event | {"noticed": noticed}


def played(game, rng):
    """A match, and the events that began and ended its rounds."""
    match = game.start(rng.getrandbits(32))
    while True:
        if match.over:
            events = [entry.secret for entry in match._log().entries]
            note_bombs_and_clouds(events)
            kinds = "dealt", "round_over"
            return match, *([one for one in events if one["type"] == kind] for kind in kinds)
        seat = rng.choice(match.to_move)
        legal = match.legal(seat)
        eager = [move for move in legal if move == "call"] or [m for m in legal if m != "draw"]
        match.play(seat, rng.choice(eager if eager and rng.random() < 0.8 else legal))


WIDER = {
    "wizard": {},
    "janosch": {"score_limit": [60, 100, 201], "max_rounds": [3, 30], "max_turns": [7, 20]},
    "mau-mau": {"points_limit": [0, 12, 50], "move_limit": [7, 40, 300], "wild_doubles": [1, 1, 0]},
}


@pytest.mark.parametrize("name", WIDER)
def test_a_pad_fed_with_a_match_agrees_with_the_engine(name):
    kind, seen = game_class(name), set()
    for seed in range(60):
        rng = random.Random(seed)
        game = random_game(kind, rng, **{**kind.short_values, **WIDER[name]})
        match, deals, endings = played(game, rng)
        keeper = Keeper(name, **game.rules)
        for number, (deal, ending) in enumerate(zip(deals, endings, strict=True)):
            dealer, starter, size = keeper.sheet.rounds[number].deal
            if name == "wizard":
                assert (dealer, size) == (deal["dealer"], deal["hand_size"])
            else:
                assert starter == deal["seat"]
                assert None not in (ending["points"][dealer], ending["points"][starter])
            while len(keeper.sheet.lines) == number:
                keeper.enter(entries_for(ending)[keeper.question.key])
            seen |= {key for key in ("asaf", "halved", "doubled") if ending.get(key)}
            seen |= {"sat out"} if None in ending["points"] else set()
        sheet, keeping = keeper.sheet, game.scorekeeping()
        assert sheet.finished
        assert sheet.scorer.log.sheet == sheet_of(match)
        assert (sheet.totals, sheet.ranks) == (match.scores, ranks_of(match))
        for seat in range(game.players):
            assert sheet.scorer.measure(seat).items() <= keeping.measure(match, seat).items()
            assert sheet.scorer.break_down(seat) == keeping.break_down(match, seat)
    rare = {"janosch": {"asaf", "halved", "sat out"}, "mau-mau": {"doubled"}, "wizard": set()}
    assert seen == rare[name]


def test_a_wizard_pad_takes_the_bomb_and_the_cloud():
    keeper = Keeper("wizard", preset="anniversary", rounds=[3, 1]).enter(1, 1, 0, 1, 1)
    assert keeper.refusal(keeper.enter, 1) == "The cloud changes the bid of 1 by exactly one."
    keeper.enter(2)
    assert "Ben got the trick with the cloud" in keeper.refusal(keeper.enter, 2)
    assert keeper.refusal(keeper.enter, 3) == "The tricks add up to 3, but this round has 2."
    keeper.enter(0, 2)
    assert keeper.sheet.totals == [-10, 40, 20]


@pytest.mark.parametrize("dealer_leads", [False, True])
def test_whoever_is_chosen_deals_first_and_the_order_round_the_table_stays(dealer_leads):
    pad, seats = new_pad("wizard", {"dealer_leads": dealer_leads}, NAMES[:4], 1, 0)
    assert pad.names[Sheet(pad).rounds[0].deal.dealer] == "Ben"
    assert "Ann Ben Cy Di" in " ".join(pad.names * 2)
    assert [pad.names[seat] for seat in seats] == NAMES[:4]


@pytest.mark.parametrize(
    ("game", "names", "reason"),
    [
        ("wizard", NAMES[:7], "players must be"),
        ("janosch", ["Ann", " ann"], "given twice"),
        ("janosch", ["Ann", " "], "needs a name"),
        ("janosch", ["Ann", "B" * 25], "longer than 24"),
        ("knife-fight", ["Ann", "Ben"], "has no score pad"),
    ],
)
def test_a_pad_that_cannot_be_is_refused(game, names, reason):
    with pytest.raises(KibitzError, match=reason):
        new_pad(game, {}, names, 0, 0)


def test_a_mod_has_no_pad_as_its_hooks_may_score_by_what_nobody_writes_down():
    load_file(str(Path(ROOT, "examples", "royal_tax.py")))
    assert {name for name in game_names() if make_game(name, {}).score_pad()} == set(WIDER)


def test_tricks_that_follow_are_filled_in_and_taken_back_with_their_cause():
    keeper = Keeper("wizard").enter(1, 0, 0, 1)
    assert (keeper.sheet.totals, keeper.question.key) == ([30, 20, 20], "bid.1")
    assert keeper.do(Undo()).question.key == "tricks.0"
    assert keeper.do(Undo()).question.key == "bid.2"
    keeper.do(Undo()).do(Undo())
    assert keeper.refusal(keeper.do, Undo()) == "There is no entry to take back."


def test_wizard_refuses_a_barred_bid_and_too_many_tricks():
    keeper = Keeper("wizard", rounds=[3], even_bids="forbidden").enter(1, 1)
    assert keeper.refusal(keeper.enter, 1).startswith("Cy may not bid 1")
    assert keeper.refusal(keeper.enter, 4) == "What does Cy bid? It cannot be 4."
    assert "cannot be" in keeper.refusal(keeper.enter, "K")
    assert keeper.refusal(keeper.do, Enter("tricks.0", 1)) == "The pad does not ask for that now."
    keeper.enter(0, 2)
    assert keeper.refusal(keeper.enter, 2) == "The tricks add up to 4, but this round has 3."


@pytest.mark.parametrize(
    ("game", "before", "entry", "reason"),
    [
        ("janosch", [1], 6, "Ben cannot have called with 6: the call limit is 5."),
        ("janosch", [1, 3], 51, "No hand can add up to 51."),
        ("janosch", [1, 3], NOBODY, "No hand can add up to -1."),
        ("janosch", [1, 3], "2 2 3 3 4 4", "A hand has at most 5 cards."),
        ("janosch", [1, "JK JK"], "JK 5", "The pack has only 2 of each such card."),
        ("janosch", [1], "", "A hand has at least one card."),
        ("mau-mau", [0, 0], "2", 'The pack has no rank "2".'),
        ("mau-mau", [0, 0], 209, "No hand can add up to 209."),
        ("mau-mau", [0, 0], 0, "No hand can add up to 0."),
        ("mau-mau", [0, 0, 200], 20, "All the cards together add up to only 208."),
    ],
)
def test_a_hand_that_cannot_be_is_refused(game, before, entry, reason):
    keeper = Keeper(game).enter(*before)
    assert keeper.refusal(keeper.enter, entry) == reason


@pytest.mark.parametrize("sums", [[0, 0, 0], [1, 1, 1, 1, 1], [2, 50, 50, 50, 47]])
def test_sums_that_cannot_be_together_are_refused(sums):
    keeper = Keeper("janosch", 5).enter(0, *sums[:-1])
    assert "cards for all these hands" in keeper.refusal(keeper.enter, sums[-1])


def test_nobody_goes_out_twice():
    keeper = Keeper("mau-mau", preset="czech").enter(2)
    assert keeper.refusal(keeper.enter, 2) == "Cy has gone out already."
    assert keeper.enter(0, 3).sheet.ranks == [1, 2, 0]


def test_a_correction_must_fit_together_and_keeps_the_time_of_the_end():
    keeper = Keeper("wizard", rounds=[1, 2]).enter(1, 0, 0, 1).enter(0, 0, 2, 0, 0)
    assert (keeper.sheet.totals, ended := keeper.sheet.pad.ended) == ([70, 40, 40], 108)
    assert "add up to 2" in keeper.refusal(keeper.correct, 0, {"tricks.1": 1})
    assert "is missing" in keeper.refusal(keeper.do, Correct(0, {"bid.0": 1}))
    assert "cannot be changed" in keeper.refusal(keeper.do, Correct(2, {}))
    keeper.correct(0, {"tricks.0": 0, "tricks.1": 1})
    assert (keeper.sheet.totals, keeper.sheet.pad.ended) == ([30, 10, 40], ended)


def test_a_bid_that_a_correction_bars_is_pointed_out_and_counts_as_played():
    keeper = Keeper("wizard", rounds=[1, 2], even_bids="canadian").enter(0, 0, 0, 1)
    keeper.enter(0, 0, 2, 0, 0).correct(0, {"bid.0": 1})
    assert keeper.problems[1].startswith("Ann may not bid 2")
    assert (keeper.sheet.finished, keeper.sheet.totals) == (True, [70, 40, 40])


def test_rounds_after_a_corrected_end_wait_until_they_are_struck_out():
    keeper = Keeper("janosch", 2, score_limit=30).enter(0, 3, 10).enter(1, 2, 12).enter(0)
    keeper.correct(0, {"hand.1": 40})
    assert keeper.problems == [None, "The match was over before this round.", None]
    assert (keeper.sheet.finished, keeper.sheet.totals) == (False, [0, 40])
    assert keeper.correct(0, {"hand.1": 11}).sheet.totals == [12, 11]
    assert keeper.question.key == "hand.0"
    assert keeper.correct(0, {"hand.1": 40}).do(Strike(1)).sheet.finished


def test_a_correction_that_puts_somebody_out_or_back_in_holds_the_later_rounds_up():
    keeper = Keeper("janosch", score_limit=30, elimination=True)
    keeper.enter(0, 3, 10, 10).enter(0, 2, 7, 8).enter(1).correct(0, {"hand.2": 30})
    assert keeper.problems[1] == "It has an entry for somebody who was out by then."
    assert keeper.correct(1, {}).sheet.totals == [0, 17, 30]
    keeper.correct(0, {"hand.2": 10})
    assert keeper.problems[1] == "An entry is missing: What does Cy hold?"
    assert keeper.correct(1, {"hand.2": 9}).sheet.totals == [0, 17, 19]


def test_a_match_ends_early_without_its_half_entered_round_and_can_go_on():
    keeper = Keeper("wizard")
    assert keeper.refusal(keeper.do, Stop()) == "No round has been scored yet."
    keeper.enter(1, 0, 0, 1, 2).do(Stop())
    assert (keeper.sheet.finished, keeper.sheet.ranks) == (True, [0, 1, 1])
    assert keeper.do(Stop(False)).question.key == "bid.2"
    assert keeper.sheet.pad.ended is None


def test_a_change_that_is_sent_again_is_made_once_and_a_stale_one_not_at_all():
    sent = Sent("a", 0, Enter("bid.0", 1))
    pad = apply(Keeper("wizard").sheet.pad, sent, 1).pad
    assert apply(pad, sent, 2).pad == pad
    with pytest.raises(KibitzError, match="changed meanwhile"):
        apply(pad, Sent("b", 0, Undo()), 3)


def test_the_csv_has_a_row_for_each_player_and_round_and_no_formula():
    keeper = Keeper("mau-mau", 2).enter(1, 1, "A K").do(Rename(["=1+1", "Jürgen"]))
    text = csv_of(keeper.sheet).decode()
    assert list(csv.reader(io.StringIO(text.removeprefix("\ufeff")))) == [
        [
            "round",
            "hand_size",
            "name",
            "dealer",
            "points",
            "total",
            "place",
            "doubled",
            "hand",
            "out",
        ],
        ["1", "5", "'=1+1", "0", "34", "34", "2", "1", "17", ""],
        ["1", "5", "Jürgen", "1", "0", "0", "1", "1", "", "1"],
    ]
    assert text.startswith("\ufeff")


def test_the_sample_opens_whole_and_a_later_version_is_refused():
    text = (SAMPLES / "pad-1.json").read_text("utf-8").strip()
    pad = read_pad(text)
    assert pad_text(pad) == text
    assert (Sheet(pad).totals, Sheet(pad).in_play) == ([35, 25, 23], 2)
    with pytest.raises(KibitzError, match="newer Kibitz"):
        read_pad('{"kibitz": 2}')
