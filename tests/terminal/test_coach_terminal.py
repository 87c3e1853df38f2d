"""The coach in plain lines, and the progress that it keeps."""

import json
import shutil
import subprocess
import sys
import time

import psutil
import pytest
from console_events import press_ctrl_c
from driving import make, played_out
from helpers import finish, play, sure_trick
from places import SAMPLES

import kibitz
from kibitz.coach.judge import assess
from kibitz.coach.lessons import moves_in
from kibitz.coach.suitable_level import result_of
from kibitz.core.match import moves_of, notes_of
from kibitz.matches.bot_ratings import bot_ratings
from kibitz.seats import local_games
from kibitz.store.files.progress_file import ProgressFile
from kibitz.table.commands import Start
from kibitz.terminal.drilling import Drill
from kibitz.terminal.review_scope import of_record

WIZARD = kibitz.game("wizard")
SAMPLE = SAMPLES / "progress-1.json"


def saved(folder, match, seats="human smart smart"):
    notes_of(match).update(names=["North", "East", "[/South"], seats=seats.split())
    match.save(folder / "a.json")
    return folder / "a.json"


def test_a_lesson_explains_a_wrong_move_and_is_ticked_when_done(kibitz_command):
    lesson = WIZARD.coaching().lessons()[0]
    answers = "".join(f"{moves_in(step.right)[0]}\n" for step in lesson.steps)
    shown = kibitz_command("learn wizard", f"\nbid:9\n{answers}")
    assert shown.count("Try again.") == 1
    assert shown.count(f"[x]  {lesson.title}\n") == shown.count(f"[ ]  {lesson.title}\n") == 1
    assert ProgressFile(WIZARD).progress.lessons == [lesson.key]


def test_a_lesson_takes_several_cards_typed_together(kibitz_command):
    shown = kibitz_command("learn mau-mau --set several_cards=true --lesson several", "9H 9S\n")
    assert shown.count("Right.") == 2
    assert "You have finished this lesson." in shown


def test_a_drill_grades_an_answer_and_ranks_the_moves(kibitz_command):
    arguments = "learn wizard --drill bidding --players 3 --set rounds=3,3 --seed 1"
    shown = kibitz_command(arguments, "bid:7\n0\nquit\n")
    assert all(f"a bid of {bid}  " in shown for bid in range(4))
    assert ProgressFile(WIZARD).progress.drills["bidding"][1] == 1


def test_a_miss_in_a_drill_leads_to_its_lesson(kibitz_command):
    arguments = "learn wizard --drill bidding --players 3 --set rounds=3,3 --seed 1"
    shown = kibitz_command(arguments, "bid:3\nlesson\nquit\n")
    theme = shown.split("Theme: ")[1].splitlines()[0]
    assert f"-- {theme}" in shown.split("type lesson")[1]


def test_a_hint_and_the_tutor_help_and_the_record_says_so(kibitz_command, tmp_path):
    path = saved(tmp_path, sure_trick())
    shown = kibitz_command("play --resume a.json --tutor", "hint\n0\nwhy\nbid:0\n")
    assert "Hint: a bid of 1" in shown
    assert shown.count("Careful: a bid of 0") == shown.count("Better: a bid of 1") == 1
    assert moves_of(kibitz.load(path))[0] == (0, "bid:0")
    assert notes_of(kibitz.load(path))["assisted"] == [0]


def test_among_people_only_an_allowed_seat_has_the_coach(kibitz_command, tmp_path):
    path = saved(tmp_path, sure_trick(), "human human smart")
    typed = "\nhint\nreview\n0\n\nhint\n"
    first, second = kibitz_command("play --resume a.json --coach east", typed).split(
        "North bids", 1
    )
    assert "With the coach: East" in first
    assert "are off for your seat" in first
    assert "opens when the match is over" in first
    assert "Hint:" not in first
    assert "Hint:" in second
    assert notes_of(kibitz.load(path))["assisted"] == [1]
    seat = local_games.resume(path)
    table = make(played_out(seat), Start()).table
    assert [*filter(table.is_coached, range(3))] == notes_of(table.match)["coached"] == [0]


def test_a_round_is_reviewed_and_played_again_from_its_mistake(kibitz_command, tmp_path):
    path = saved(tmp_path, sure_trick())
    shown = kibitz_command("play --resume a.json", "review\n0\nZ\nreview\n1\nbid:1\n")
    assert "No round is finished yet." in shown
    assert "Blunder: a bid of 0" in shown
    assert moves_of(kibitz.load(path))[0] == (0, "bid:1")
    assert notes_of(kibitz.load(path))["assisted"] == [0]


def test_a_review_is_text_json_or_a_page_and_its_mistake_becomes_a_drill(kibitz_command, tmp_path):
    saved(tmp_path, play(sure_trick(), "bid:0 bid:0 bid:0"))
    data = json.loads(kibitz_command("review a.json --seat 1 --seat east --json --html a.html"))
    assert [(move["seat"], move["grade"]) for move in data["moves"]] == [
        (0, "blunder"),
        (1, "best"),
    ]
    assert [move["theme"] for move in data["moves"]] == [
        assess(sure_trick().view(0), "bid:0").theme,
        None,
    ]
    assert "North" in (tmp_path / "a.html").read_text(encoding="utf-8")
    shown = kibitz_command("review a.json", PYTHONIOENCODING="ascii")
    assert all(
        text in shown for text in ("[/South: 1 choice", "Your hand: Z", "Better: a bid of 1")
    )
    assert "??" not in shown
    assert shown.index("East - The best move") < shown.index("-- Review")
    assert "kibitz learn wizard --drill mistakes" in shown
    shown = kibitz_command("learn wizard --drill mistakes", "1\n\n")
    assert "In the match you chose a bid of 0." in " ".join(shown.split())
    assert "solved:" not in shown
    assert "your first answer does not count" in " ".join(shown.split())
    assert "The next comes back in 10 minutes." in shown


@pytest.mark.parametrize(
    ("seats", "asked", "learner"),
    [
        ("smart human smart", [0, 1, 2], 1),
        ("smart human smart", [0], None),
        ("smart Human smart", [0, 1, 2], 1),
        ("human human smart", [0, 1, 2], None),
        ("human human smart", [1], 1),
        ("", [2], 2),
        ("", [0, 1, 2], None),
    ],
)
def test_whose_review_counts_as_progress(seats, asked, learner):
    match = sure_trick()
    notes_of(match).update({"seats": seats.split()} if seats else {})
    assert of_record(match, asked).learner == learner


def test_playing_on_from_a_loaded_match_may_reshuffle_other_cards(tmp_path):
    match = finish(kibitz.game("mau-mau", 3, "czech", hand_size=9).start(1), seed=1)
    whole = kibitz.load(saved(tmp_path, match))
    assert len(whole._shuffles.made) > 1
    branch = of_record(whole).play_on(2)
    assert moves_of(branch.table.match) == moves_of(match)[:2]
    assert finish(branch.table.match, seed=2).over


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("review a.json --seat 0", "from 1 to 3"),
        ("review a.json --seat Nort", "Did you mean North?"),
        ("replay a.json --seat Nort", "Did you mean North?"),
        ("review", "No match is finished yet"),
        ("review a.json --html a.json", "the saved game itself"),
        ("learn wizard --lesson 99", "no lesson"),
        ("learn janosch --drill bidding", "no drill"),
        ("play wizard --coach 2", "a bot's"),
        ("play janosch --players human,human --tutor", "--coach"),
    ],
)
def test_bad_flags_are_named(kibitz_command, tmp_path, arguments, complaint):
    saved(tmp_path, sure_trick())
    assert complaint in kibitz_command(arguments, code=2)


def test_ctrl_c_in_a_review_leaves_no_worker(tmp_path):
    path = saved(tmp_path, finish(kibitz.game("wizard", 3).start(1)))
    command = [sys.executable, "-m", "kibitz", "review", str(path), "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while len(workers := psutil.Process(process.pid).children()) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        press_ctrl_c(process)
        told, complaints = process.communicate(timeout=60)
    assert (b"Skill" in told, complaints.strip()) == (False, b"")
    assert process.returncode == 130
    assert not any(worker.is_running() for worker in workers)


def test_a_mistake_that_another_window_has_mended_strikes_off_no_other(home):
    progress_file = ProgressFile(WIZARD)
    views = [sure_trick().view(0), play(sure_trick(), "bid:0").view(1)]
    mistakes = [{"view": view.to_dict(), "move": "bid:0"} for view in views]
    progress_file.change(lambda progress: progress.mistakes.extend(mistakes))
    drills = [Drill(ProgressFile(WIZARD), "mistakes", 0) for _window in range(2)]
    for drill, task in [(drill, drill.task()) for drill in drills]:
        assert drill.answer(task, "bid:1")[0].solved
    assert [one.get("streak") for one in ProgressFile(WIZARD).progress.mistakes] == [0, None]
    assert drills[0].task().view == views[1]


def test_a_practice_ends_after_five_minutes_with_a_summary(monkeypatch):
    drill = Drill(ProgressFile(WIZARD), "puzzles", 1, is_timed=True)
    task, began = drill.task(), time.time()
    drill.answer(task, kibitz.bot("net").choose(task.view))
    monkeypatch.setattr(time, "time", lambda: began + 300)
    with pytest.raises(kibitz.KibitzError, match=r"(?s)minutes are over.* of 1.*puzzle rating"):
        drill.task()


@pytest.mark.parametrize(("winners", "lead"), [([0], 1), ([1], -1), ([0, 1], 0)])
def test_only_a_win_counts_as_beating_a_bot(winners, lead):
    game = kibitz.game("knife-fight")
    matches = (finish(game.start(seed), seed=seed) for seed in range(500))
    match = next(match for match in matches if match.winners == winners)
    notes_of(match).update(seats=["human", "smart"])
    assert result_of(match).rivals == [(bot_ratings(game)["smart"], lead)]


def test_progress_of_the_first_format_opens(home):
    (home / "progress").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "progress" / "wizard.json")
    progress_file = ProgressFile(WIZARD)
    assert progress_file.trouble is None
    assert progress_file.progress.lessons == [WIZARD.coaching().lessons()[0].key]
    assert progress_file.progress.drills == {"bidding": (1, 2)}
    assert [standing.skill for standing in progress_file.progress.skill_losses()] == ["bidding"]
    view, move, _deal = Drill(progress_file, "mistakes", 0).task().own
    assert (view.hand, move) == (["Z"], "bid:0")


@pytest.mark.parametrize("text", ["", "null", "[1]", '{"kibitz": 3}', '{"kibitz": 1, "drills": 3}'])
def test_a_damaged_or_later_file_is_reported_and_left_alone(home, text):
    path = home / "progress" / "wizard.json"
    path.parent.mkdir(parents=True)
    path.write_text(text)
    progress_file = ProgressFile(WIZARD)
    progress_file.change(lambda progress: progress.finish_lesson("trump"))
    assert str(path) in str(progress_file.trouble)
    assert progress_file.progress.lessons == ["trump"]
    assert path.read_text() == text


def test_two_kibitzes_keep_each_others_progress():
    one, other = ProgressFile(WIZARD), ProgressFile(WIZARD)
    one.change(lambda progress: progress.finish_lesson("a"))
    other.change(lambda progress: progress.finish_lesson("b"))
    assert ProgressFile(WIZARD).progress.lessons == ["a", "b"]
