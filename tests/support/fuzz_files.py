"""The fuzzer's targets that need no server: moves, views, and every kind of file."""

import io
import json
import random
import sqlite3
from contextlib import closing, contextmanager, redirect_stdout
from functools import partial
from itertools import islice

from fuzzing import Target, require
from helpers import GAMES, finish, game_in_file, random_game, random_move, views
from mutation import as_bytes, damaged, mutated
from places import SAMPLES

import kibitz
from kibitz.arena import report, standings
from kibitz.arena.run import Run
from kibitz.arena.tournament import Tournament
from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice
from kibitz.bots.ladder import RULES_OF_THUMB
from kibitz.bots.net import Net
from kibitz.checks.trial import played_on
from kibitz.coach import drills, syllabus
from kibitz.core.match import moves_of, notes_of, rewound
from kibitz.core.record import to_record
from kibitz.core.registry import game_class, make_game
from kibitz.matches.replay import Replay
from kibitz.matches.series import Series
from kibitz.page.screen import describe
from kibitz.ratings.csv_files import write_standings
from kibitz.stats import exchange
from kibitz.stats.scope import EVERYTHING
from kibitz.stats.statistics import Statistics
from kibitz.store.files import inbox
from kibitz.store.files.progress_file import ProgressFile
from kibitz.terminal.plain.console import Console
from kibitz.terminal.plain.stats import show_matches, show_standings
from kibitz.terminal.plain.table import show_sheet, show_table, tell
from kibitz.workers.pool import Pool

MOST_MOVES = 60


def sample(name):
    return json.loads((SAMPLES / name).read_bytes())


def positions(count):
    """Unfinished matches of each game, under random options."""
    rng = random.Random(count)
    for name in GAMES * count:
        match = finish(random_game(name, rng, **game_class(name).short_values).start(count))
        yield rewound(match, rng.randrange(min(len(moves_of(match)), MOST_MOVES)))


def file_target(path, samples, use, write=json.dumps):
    def feed(data):
        path.write_bytes(data)
        use(path)

    return Target(samples, partial(as_bytes, write=write), feed, lambda one: write(one).encode())


@contextmanager
def must_work(what):
    """What was taken as valid must not be refused later."""
    try:
        yield
    except KibitzError as error:
        require(False, what, str(error))


@contextmanager
def screen():
    """A console. Nothing that a terminal would obey may reach it."""
    with redirect_stdout(io.StringIO()) as shown:
        yield Console(Voice())
    plain = shown.getvalue().replace("\n", "").replace("\xa0", "")
    require(plain.isprintable(), "the screen", [line for line in plain if not line.isprintable()])


def show(view):
    json.dumps(describe(view, [], "cs", -1), ensure_ascii=False).encode()
    with screen() as console:
        tell(console, view.game, view.to_dict()["events"])
        show_table(console, view, {})
        show_sheet(console, view)


@contextmanager
def moves(folder):
    matches = [*positions(3)]

    def feed(given):
        number, (seat, move) = given
        match = matches[number].copy()
        try:
            match.play(seat, move)
        except kibitz.IllegalMove:
            require(views(match) == views(matches[number]), "a refused move")
            raise
        seat, move = moves_of(match)[-1]
        require(move in matches[number].legal(seat), "an illegal move")

    def damage(one, rng):
        number, (seat, move) = one
        if rng.random() < 0.2:
            return number, (mutated(seat, rng), move)
        other = rng.choice(matches[number].game.moves)
        return number, (seat, rng.choice([other, mutated(other, rng), mutated(move, rng)]))

    made = [random_move(match.copy(), random.Random(0)) for match in matches]
    yield Target([*enumerate(made)], damage, feed)


@contextmanager
def records(folder):
    def use(path):
        match = kibitz.load(path)
        with must_work("a loaded record"):
            replay = Replay(match)
            replay.go_to(len(replay.moves) // 2)
            show(replay.view())
            if series := Series.of(match):
                Voice()([series.standing(), series.verdict()])
            match.save(path)
            require(views(kibitz.load(path)) == views(match), "saving a loaded record")

    yield file_target(folder / "record.json", noted_records(positions(2)), use)


def noted_records(matches):
    found = [sample("record-1-finished.json")]
    for number, match in enumerate(matches):
        others = match.game.players - 1
        notes_of(match).update(
            id=f"{number:032x}",
            started="2025-06-01T12:00:00+00:00",
            ended="2025-06-01T12:30:00.000001+00:00",
            names=[f"Name {seat}" for seat in range(others + 1)],
            seats=["human"] * others + ["search@50"],
            assisted=[0][: number % 2],
            stand_ins=[0],
            random_names=["Emu"],
            series={"best_of": 3, "played": 1, "wins": [1] + [0] * others},
        )
        found.append(to_record(match) | {"stop_after": 50})
    return found


@contextmanager
def rule_files(folder):
    def as_toml(rules):
        if not isinstance(rules, dict):
            return json.dumps(rules)
        return "".join(f"{key} = {json.dumps(value)}\n" for key, value in rules.items())

    def use(path):
        game = game_in_file(path)
        with must_work("settled rules"):
            Voice()([part.sentences for part in game.guide()])
            played_on(game.start(1), 1, moves=10)

    samples = [{"game": match.game.name, **match.game.rules} for match in positions(2)]
    yield file_target(folder / "rules.toml", samples, use, as_toml)


@contextmanager
def networks(folder):
    """A safetensors file is the length of its header, that header in JSON, and the numbers."""
    whole, path = (SAMPLES / "network-1.safetensors").read_bytes(), folder / "net.safetensors"
    end = 8 + int.from_bytes(whole[:8], "little")
    header, numbers = json.loads(whole[8:end]), whole[end:]
    notes = header.pop("__metadata__")
    game = make_game(notes["game"], json.loads(notes["rules"]))
    unchecked = {key: value for key, value in notes.items() if key != "sha256"}

    def packed(notes, header=header, numbers=numbers):
        text = json.dumps({"__metadata__": notes, **header}).encode()
        return len(text).to_bytes(8, "little") + text + numbers

    def damage(notes, rng):
        name, at = rng.choice([*header]), rng.randrange(0, len(numbers), 4)
        size = header[name]["data_offsets"][1] - header[name]["data_offsets"][0]
        kind, width = rng.choice([("BF16", 2), ("F16", 2), ("I32", 4), ("BOOL", 1), ("F8_E5M2", 1)])
        retyped = header[name] | {"dtype": kind, "shape": [size // width]}
        return rng.choice(
            [
                packed(mutated(notes, rng)),
                packed(mutated(notes, rng)),
                packed(notes, header | {name: mutated(header[name], rng)}),
                packed(notes, header | {name: retyped}),
                packed(notes, header, numbers[:at] + rng.randbytes(4) + numbers[at + 4 :]),
                damaged(packed(notes), rng),
            ]
        )

    def feed(data):
        path.write_bytes(data)
        match = game.start(1)
        view = match.view(match.to_move[0])
        require(Net(str(path)).choose(view) in view.legal, "a network's move")

    yield Target([notes, unchecked], damage, feed, packed)


@contextmanager
def view_data(folder):
    def feed(data):
        view = kibitz.View.from_dict(data)
        with must_work("a view that was read"):
            show(view)
            for name in [*RULES_OF_THUMB, "search@8", "master@8"] if view.legal else []:
                require(kibitz.bot(name, 1).choose(view) in view.legal, "a bot's move", name)
            played_on(view.sample(1), 1, moves=30)

    samples = [match.view(match.to_move[0]).to_dict() for match in positions(4)]
    samples += [finish(match).view(None).to_dict() for match in positions(1)]
    yield Target(samples, mutated, feed)


def show_statistics(statistics):
    with must_work("the statistics"), screen() as console:
        overview, page = statistics.overview(EVERYTHING), statistics.matches(EVERYTHING)
        json.dumps([overview, page], allow_nan=False)
        show_standings(console, overview)
        show_matches(console, page)
        write_standings(overview, io.StringIO())
        for name in [row["name"] for game in overview["games"] for row in game["players"]][:1]:
            show_standings(console, statistics.player(EVERYTHING, name))


@contextmanager
def empty_statistics():
    """Each input finds the database as the first did."""
    with (
        closing(Statistics.open(None)) as statistics,
        closing(sqlite3.connect(":memory:")) as empty,
    ):
        statistics.catch_up()
        with closing(statistics.engine.raw_connection()) as raw:
            raw.driver_connection.backup(empty)

            def emptied():
                empty.backup(raw.driver_connection)
                return statistics

            yield emptied


@contextmanager
def imported_records(folder):
    def use(path):
        statistics, complaints = emptied(), []
        counts = exchange.import_files(
            statistics, [str(path)], complaints.append, lambda *done: None
        )
        if counts["failed"]:
            raise KibitzError(complaints[-1])
        show_statistics(statistics)
        with must_work("an exported record"):
            exchange.export(statistics, str(folder / "exported"), lambda *done: None, print)
            (folder / "exported" / "statistics.kibitz").unlink()
            for exported in (folder / "exported").iterdir():
                kibitz.load(exported)
                exported.unlink()

    with empty_statistics() as emptied:
        matches = [finish(match) for match in positions(1)]
        yield file_target(folder / "import.json", noted_records(matches), use)


@contextmanager
def waiting_results(folder):
    def use(path):
        show_statistics(emptied())
        if path.exists():
            raise KibitzError("It stays in the inbox.")

    result = sample("inbox-1-match.result")
    loss = {"result_id": result["outcome"]["id"], "seat": 0, "unit": "points"}
    review = {"kibitz": 1, "losses": [loss | {"moves": 4, "loss": 2.5}]}
    inbox.folder().mkdir(parents=True, exist_ok=True)
    with empty_statistics() as emptied:
        target = file_target(inbox.folder() / "letter.result", [result, result, review], use)

        def feed(data):
            if b"losses" in data:  # A review counts only beside its match.
                (inbox.folder() / "match.result").write_text(json.dumps(result))
            target.feed(data)

        yield target._replace(feed=feed)
        (inbox.folder() / "letter.result").unlink(missing_ok=True)


@contextmanager
def arena_runs(folder):
    def use(path):
        run = Run.restore(path, [])
        with must_work("a restored run"):
            report.as_csv(report.report(run))
            run.plan = run.plan._replace(games=min(run.plan.games, run.totals.games + 3))
            list(run.play(Pool()))
            json.dumps(report.report(run), allow_nan=False)

    run = sample("arena-1.json")
    yield file_target(folder / "arena.json", [run, run | {"margin": 0.001}], use)


@contextmanager
def tournaments(folder):
    def use(path):
        event = Tournament.restore(path, [])
        with must_work("a restored tournament"):
            require(event.best_of < 1000, "a series that no flag allows")  # It would take hours.
            if "human" not in [bot.name for bot in event.bots]:
                list(islice(event.play(Pool(), None, None, None), 1))
            json.dumps(standings.report(event), allow_nan=False)

    league = sample("tournament-1.json")
    knockout = league | {"format": "knockout", "results": {}}
    yield file_target(folder / "tournament.json", [league, knockout], use)


@contextmanager
def progress_files(folder):
    game = kibitz.game("wizard")

    def use(path):
        progress_file = ProgressFile(game)
        if progress_file.trouble:
            raise KibitzError(progress_file.trouble)
        progress = progress_file.progress
        with must_work("progress that was read"), screen() as console:
            offers = [*syllabus.drill_offers(progress, 0), *syllabus.theme_offers(progress)]
            for offer in [syllabus.proposed(progress, 0), *offers]:
                console.say([offer.title, offer.remark])
            console.say(syllabus.progress_in_words(progress))
            if task := drills.next_task(progress, drills.MISTAKES, 0, now=2**32):
                show(task.view)
            progress_file.change(lambda progress: progress.note_answer("bidding", True))
        require(ProgressFile(game).trouble is None, "saving progress that was read")

    path = ProgressFile(game).path
    path.parent.mkdir(parents=True, exist_ok=True)
    yield file_target(path, [sample("progress-1.json"), sample("progress-2.json")], use)


TARGETS = {
    "moves": moves,
    "records": records,
    "rules": rule_files,
    "networks": networks,
    "views": view_data,
    "imports": imported_records,
    "inbox": waiting_results,
    "arena": arena_runs,
    "tournament": tournaments,
    "progress": progress_files,
}
"""Each is given a folder, which must be the data folder too."""
