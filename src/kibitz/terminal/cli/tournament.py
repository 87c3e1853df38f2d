"""`kibitz tournament`."""

import os
import sys
from collections.abc import Generator
from contextlib import redirect_stdout, suppress
from functools import partial
from itertools import cycle, islice
from typing import TYPE_CHECKING, Any

import click

from kibitz.arena.schedule import MOST_BEST_OF
from kibitz.base.errors import KibitzError, RulesError
from kibitz.base.outputs import make_folder
from kibitz.base.spelling import key_of, whole_number
from kibitz.base.text import _, printable
from kibitz.bots.ladder import RULES_OF_THUMB
from kibitz.matches.names import HUMAN, seat_names, tidy
from kibitz.terminal.cli import flags, run_flags
from kibitz.terminal.cli.messages import console, remark, say
from kibitz.terminal.cli.run_file import CANNOT_GO_ON, FAILURES, RunFile
from kibitz.terminal.cli.run_output import check_output, print_data

if TYPE_CHECKING:
    from kibitz.arena.tournament import Tournament

USUAL_BEST_OF = 3
MOST_ENTRANTS = 4096


@click.command(
    help=say(_("Run a round robin or a knockout, for bots and for people at this keyboard.")),
    epilog=flags.examples(
        "kibitz tournament mau-mau --players random,poor,average,smart --best-of 25",
        "kibitz tournament knife-fight --players human,human,smart,poor --format knockout",
        "kibitz tournament --resume",
    ),
)
@flags.game_rules
@flags.flag(
    "--format",
    "kind",
    type=click.Choice(["round-robin", "knockout"], case_sensitive=False),
    help=_("The default is round-robin. A knockout seeds the entrants in the order given."),
)
@flags.flag(
    "--best-of",
    type=click.IntRange(1, MOST_BEST_OF),
    metavar="N",
    help=_("How many matches a table plays at most, tie-breaks apart. The default is 3."),
)
@flags.flag("--table", type=int, metavar="N", help=_("How many seats a table has."))
@flags.names
@flags.plain
@run_flags.all_of_them
def tournament(
    asked: flags.GameFlags,
    kind: str | None,
    best_of: int | None,
    table: int | None,
    names: str | None,
    plain: bool,
    seed: int | None,
    jobs: int | None,
    cluster: str | None,
    move_time: float,
    as_json: bool,
    csv: str | None,
    save: str | None,
    state: str | None,
    resume: str | None,
) -> int:
    from kibitz.arena import report, standings
    from kibitz.arena.entrant import Entrant
    from kibitz.arena.plan import check_above_zero, new_seed
    from kibitz.arena.pool_options import PoolOptions
    from kibitz.arena.tournament import ROUND_ROBIN, Tournament
    from kibitz.terminal.cli.tournament_matches import play_with_humans

    check_output(as_json, csv)
    check_above_zero("move_time", move_time, 10**6)
    players = asked.players
    bots = [Entrant(HUMAN) if key_of(p) == HUMAN else Entrant.of(p) for p in _entrants(players)]
    typed = [bot.name for bot in bots] if players else []
    run_file = RunFile("tournament", state, resume)
    if run_file.source is None:
        game = asked.with_players(table).game()
        if table is None and len(bots) < game.players:
            with suppress(RulesError):  # Else stand-ins fill the table.
                game = asked.with_players(len(bots)).game()
        seed = new_seed() if seed is None else seed
        called = _names([bot.name for bot in bots], flags.split_list(names), seed)
        event = Tournament(game, called, bots, kind or ROUND_ROBIN, best_of or USUAL_BEST_OF, seed)
    else:
        event = Tournament.restore(run_file.source, typed)
        run_flags.check_same_rules(event.game, asked)
        called = _names([bot.name for bot in event.bots], flags.split_list(names), event.seed)
        run_flags.check_unchanged(
            {
                "--players": (players and bots, event.bots),
                "--format": (kind, event.format),
                "--best-of": (best_of, event.best_of),
                "--table": (table, event.game.players),
                "--names": (names and called, event.names),
                "--seed": (seed, event.seed),
            }
        )
    if save is not None:
        make_folder(save)
        save = os.path.abspath(save)
        event.move_other_records(save, run_file.source is not None, remark)
    has_humans = Entrant(HUMAN) in event.bots

    def steps() -> Generator[None, None, None]:
        seat_humans = partial(play_with_humans, event, run_file, plain or as_json or csv == "-")
        with PoolOptions(jobs, cluster).pool(
            event.waiting(), event.game, event.bots, move_time, save
        ) as pool:
            yield from event.play(pool, seat_humans, move_time, save)

    size = event.size()
    progress = None if has_humans else lambda: (len(event.results), size)
    with redirect_stdout(sys.stderr if as_json or csv == "-" else sys.stdout):
        code = run_file.follow(steps(), event.store, progress, save)
    again = ["--players", ",".join(typed)] if any(bot.is_users for bot in event.bots) else []
    again += run_flags.to_repeat(move_time, save, cluster)
    if event.results or code != CANNOT_GO_ON:
        run_file.close(event.store, not event.waiting(), again)
    if code not in FAILURES:
        data = standings.report(event)
        table_of = partial(report.csv_of, data["standings"], data)
        if not print_data(data, as_json, csv, table_of):
            _show(event, data)
    return code


def _entrants(players: str | None) -> list[str]:
    """Those listed, or else so many rules of thumb."""
    count = len(RULES_OF_THUMB) if players is None else whole_number(players)
    if count is None:
        return flags.listed_players(players)
    if count > MOST_ENTRANTS:
        raise KibitzError(_("Name the entrants, if there are over {most}.", most=MOST_ENTRANTS))
    return [*islice(cycle(RULES_OF_THUMB), max(0, count))]


def _names(bots: list[str], given: list[str], seed: int) -> list[str]:
    """As at any table, but a bot that is given no name goes by its own."""
    wanted, names = {tidy(name) for name in given}, seat_names(bots, given, seed)
    kept = [name in wanted or bot == HUMAN for name, bot in zip(names, bots, strict=True)]
    taken = {name for name, keep in zip(names, kept, strict=True) if keep}
    for place, bot in enumerate(bots):
        if not kept[place]:
            name, copy = printable(bot), 1
            while name in taken:
                copy += 1
                name = f"{printable(bot)} {copy}"
            names[place] = name
            taken.add(name)
    return names


def _show(event: "Tournament", data: dict[str, Any]) -> None:
    from kibitz.arena import standings, words
    from kibitz.arena.tournament import KNOCKOUT

    screen = console()
    screen.say(words.origin(event.game, data))
    screen.say()
    if event.format == KNOCKOUT:
        plain = not (sys.stdout.encoding or "").lower().startswith("utf")
        print(*standings.bracket_lines(event, plain), "", sep="\n")
    screen.grid(standings.standing_rows(data))
    screen.say()
    match data["winners"]:
        case []:
            screen.say(_("The run is stopped. These are the results so far."))
        case [winner]:
            screen.say(_("{name} wins the tournament!", name=winner))
        case winners:
            screen.say(_("{names} share the win!", names=winners))
