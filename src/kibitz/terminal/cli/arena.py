"""`kibitz arena`."""

import os
import shlex
from typing import TYPE_CHECKING, Any

import click

from kibitz import __version__
from kibitz.base.errors import KibitzError, RulesError
from kibitz.base.outputs import keep_file
from kibitz.base.text import Joined, _, printable
from kibitz.core.game import Game
from kibitz.terminal.cli import flags, messages, run_flags
from kibitz.terminal.cli.messages import console, remark, say
from kibitz.terminal.cli.run_file import FAILURES, RunFile
from kibitz.terminal.cli.run_output import check_output, print_data

if TYPE_CHECKING:
    from kibitz.arena.run import Run

USUAL_FIRST, USUAL_FIELD = "smart", "baseline"


@click.command(
    help=say(_("Measure bots against each other, on the same deals from every seat.")),
    epilog=flags.examples(
        "kibitz arena wizard --players search,smart,smart,smart --games 200",
        "kibitz arena mau-mau --players my_bot.py:MyBot,smart --sprt",
        'kibitz arena mau-mau --players "exec:node my_bot.js,smart"',
        "kibitz arena janosch --players smart,poor,poor --versus average",
        "kibitz arena --resume",
    ),
)
@flags.game_rules_with(
    _(
        "A bot for each seat: a built-in one such as smart, your class as my_bot.py:MyBot, "
        "or a program as exec:COMMAND. The default is smart against baseline."
    )
)
@flags.flag(
    "--games",
    type=click.IntRange(1),
    metavar="N",
    help=_("How many games to play. The default is 1000, and with --sprt at most a million."),
)
@flags.flag(
    "--versus", metavar="BOT", help=_("Play every game again with this bot in the first's place.")
)
@flags.flag(
    "--sprt", is_flag=True, help=_("Stop once it is clear whether the first bot is stronger.")
)
@flags.flag(
    "--margin",
    type=float,
    metavar="LEAD",
    help=_("The lead in win rate that --sprt looks for. The default is 0.05."),
)
@flags.flag("--plot", metavar="FILE", help=_("Draw the results as PNG, SVG or PDF."))
@run_flags.all_of_them
def arena(
    asked: flags.GameFlags,
    games: int | None,
    versus: str | None,
    sprt: bool,
    margin: float | None,
    plot: str | None,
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
    from kibitz.arena import plan as plans
    from kibitz.arena import plot as plots
    from kibitz.arena import report, words
    from kibitz.arena.entrant import Entrant
    from kibitz.arena.pool_options import PoolOptions
    from kibitz.arena.run import Run, optional_entrant

    check_output(as_json, csv)
    if plot is not None:
        plots.check(plot)
    bots, rival = [*map(Entrant.of, flags.listed_players(asked.players))], optional_entrant(versus)
    run_file = RunFile("arena", state, resume)
    if run_file.source is None:
        if margin is not None and not sprt:
            raise KibitzError(_("--margin needs --sprt."))
        game = _game(asked)
        plan = plans.Plan(
            game,
            bots or [Entrant(USUAL_FIRST), *[Entrant(USUAL_FIELD)] * (game.players - 1)],
            games or (plans.MOST_SPRT_GAMES if sprt else plans.USUAL_GAMES),
            plans.new_seed() if seed is None else seed,
            rival,
            plans.USUAL_MARGIN if sprt and margin is None else margin,
        )
        run = Run(plan)
    else:
        run = Run.restore(run_file.source, [bot.name for bot in [*bots, rival] if bot])
        plan = run.plan
        run_flags.check_same_rules(plan.game, asked)
        run_flags.check_unchanged(
            {
                "--players": (bots or None, plan.bots),
                "--versus": (rival, plan.versus),
                "--games": (games, plan.games),
                "--seed": (seed, plan.seed),
                "--sprt": (sprt or None, plan.margin is not None),
                "--margin": (margin, plan.margin),
            }
        )
    is_resumed = run_file.source is not None
    if run.version != __version__ and not run.finished:
        reason = _(
            "The run is from Kibitz {version}, whose bots may differ. "
            "It starts again from its first deal.",
            version=run.version,
        )
        remark(reason)
        keep_file(run_file.path, remark)
        run, is_resumed = Run(plan), False
    run.plan = plan._replace(move_time=move_time, save=save and os.path.abspath(save)).checked()
    run.move_other_records(is_resumed, remark)
    steps = run.play_at(PoolOptions(jobs, cluster))
    code = run_file.follow(steps, run.store, lambda: (run.totals.games, plan.games), save)
    if run.totals.games or code not in FAILURES:
        run_file.close(run.store, run.finished, _flags_to_go_on(run, cluster))
    if code in FAILURES:
        return code  # Figures that leave out the game in which a bot failed would flatter it.
    data = report.report(run)
    if not print_data(data, as_json, csv, lambda: report.as_csv(data)):
        _show(plan.game, data)
    if plot is not None and data["games"]:
        title = say(words.origin(plan.game, data)) + "\n" + say(words.extent(data))
        plots.draw(data, title, plot, messages.voice, remark)
    return code


def _game(asked: flags.GameFlags) -> Game:
    try:
        return asked.game()
    except RulesError as error:
        usual = asked.with_players(None).game()
        bots = flags.listed_players(asked.players)
        if not 0 < len(bots) < usual.players:
            raise
        seated = shlex.quote(",".join(bots + [USUAL_FIELD] * (usual.players - len(bots))))
        advice = _("Name a bot for each seat: {flag}", flag=f"--players {printable(seated)}")
        raise RulesError(Joined([error.reason, advice])) from None


def _flags_to_go_on(run: "Run", cluster: str | None) -> list[str]:
    plan, again = run.plan, []
    if any(bot.is_users for bot in plan.entrants):
        again += ["--players", ",".join(bot.name for bot in plan.bots)]
        again += ["--versus", plan.versus.name] if plan.versus else []
    return again + run_flags.to_repeat(plan.move_time, plan.save, cluster)


def _show(game: Game, data: dict[str, Any]) -> None:
    from kibitz.arena import words

    screen = console()
    screen.say(words.origin(game, data))
    screen.say(words.extent(data))
    if not data["finished"]:
        screen.say(_("The run is stopped. These are the results so far."))
    if not data["games"]:
        return
    screen.say()
    screen.grid(words.result_rows(data))
    if game.measures:
        screen.say()
        screen.grid(words.measure_rows(game, data))
    screen.say()
    for line in words.conclusions(game, data):
        screen.say(line)
