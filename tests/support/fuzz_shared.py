"""The fuzzer's targets for what others hand over: links, pads, exports and a program's lines."""

import json
import shutil
import sys
import zlib
from base64 import urlsafe_b64encode
from contextlib import contextmanager, suppress
from urllib.parse import parse_qsl, urlencode

import msgspec
from fuzz_files import empty_statistics, file_target, must_work, sample, show, show_statistics
from fuzzing import Target, require
from mutation import as_bytes, damaged, mutated
from places import SAMPLES

import kibitz
from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice
from kibitz.bots import user
from kibitz.checks.trial import played_on
from kibitz.coach import position_link
from kibitz.coach.board import Position
from kibitz.core.registry import make_game
from kibitz.core.rules_file import LINK_MARK, rules_in_link, rules_link
from kibitz.pad.sheet import Sheet
from kibitz.pad.spreadsheet import csv_of
from kibitz.page.score_pad import drawn_sheet, voice_for
from kibitz.server.own_data import checking
from kibitz.server.own_data.file import OwnPad
from kibitz.stats import exchange, extras
from kibitz.workers import programs


@contextmanager
def position_links(folder):
    """Mostly what is packed is damaged, or the checksum would stop all."""

    def packed(data):
        code = urlsafe_b64encode(zlib.compress(data)).decode()
        return f"{position_link.MARK}{position_link.VERSION}.{code}"

    def whole(board):
        return packed(json.dumps(board).encode())

    def damage(board, rng):
        return mutated(whole(board), rng) if rng.random() < 0.1 else packed(as_bytes(board, rng))

    def feed(link):
        position = Position(position_link.board_in(str(link)))
        with must_work("a board that was read"):
            show(position.view)
            Voice()([position.where(), *position.remarks(), *position.names(Voice())])
        for board in position.steps().values():
            Position(board)  # A move that was taken back is checked only now.

    boards = map(position_link.board_in, sample("links-1.json")["positions"])
    yield Target([json.loads(msgspec.json.encode(one)) for one in boards], damage, feed, whole)


@contextmanager
def rule_links(folder):
    def damage(link, rng):
        if rng.random() < 0.3:
            return damaged(link.encode(), rng).decode(errors="surrogateescape")
        pairs = mutated(dict(parse_qsl(link.partition(LINK_MARK)[2])), rng)
        written = urlencode(pairs, errors="surrogatepass") if isinstance(pairs, dict) else pairs
        return f"{LINK_MARK}{written}"

    def feed(link):
        named = rules_in_link(link)
        game = make_game(*named[:2])
        with must_work("the rules of a link"):
            played_on(game.start(1), 1, moves=10)
            again = rules_in_link(rules_link(game, named.name))
            require((make_game(*again[:2]), again.name) == (game, named.name), "sharing them again")

    yield Target([*sample("links-1.json")["rules"]], damage, feed)


@contextmanager
def pads(folder):
    """As they come in a person's file."""

    def feed(data):
        checked = checking.score_pad(OwnPad(msgspec.Raw(data), 0), checking.Importer(None, False))
        if not checked:
            raise KibitzError("It needs a mod.")
        with must_work("a pad that was read"):
            sheet = Sheet(checked.pad)
            json.dumps(drawn_sheet(sheet, voice_for(sheet.pad, Voice("cs"))), allow_nan=False)
            csv_of(sheet)

    janosch = sample("pad-1.json")
    hands = {"out.0": 1, "doubled": 1, "hand.0": ["7", "K"], "hand.2": 17}
    mau_mau = {"game": "mau-mau", "rules": {"players": 3, "points_limit": 100}}
    mau_mau["rounds"] = [hands, hands]
    samples = [janosch, janosch | mau_mau, sample("person-1.json")["pads"][0]["pad"]]
    yield Target(samples, as_bytes, feed, lambda one: json.dumps(one).encode())


@contextmanager
def exports(folder):
    def use(path):
        statistics, complaints = emptied(), []
        if exchange.import_files(statistics, [str(path.parent)], complaints.append, max)["failed"]:
            raise KibitzError(Voice()(complaints[0]).replace("\n", " ", 1))
        show_statistics(statistics)

    export = shutil.copytree(SAMPLES / "export-1", folder / "export")
    with empty_statistics() as emptied:
        yield file_target(export / extras.FILE, [sample(f"export-1/{extras.FILE}")], use)


@contextmanager
def program_lines(folder):
    """The program answers one view with what is in a file, and ends."""
    path, script = folder / "answer", folder / "echo.py"
    script.write_text(f"input()\nopen(1, 'wb').write(open({str(path)!a}, 'rb').read() + b'\\n')")
    typed, view = f'exec:"{sys.executable}" -S "{script}"', kibitz.game("wizard").start(1).view(0)

    def use(path):
        bot = programs.maker(typed)(1)
        answer = bot.choose(view)
        with suppress(KibitzError):
            bot.choose(view)  # It is found to have ended, so the next input gets a new process.
        user.legal_move("echo", view, answer)

    yield file_target(path, [{"type": "move", "n": 0, "move": "bid:0", "id": 1}], use)


TARGETS = {
    "positions": position_links,
    "rule_links": rule_links,
    "pads": pads,
    "exports": exports,
    "programs": program_lines,
}
