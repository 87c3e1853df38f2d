"""`kibitz train`."""

import json
import os
import platform
import shlex
import signal
import sys
import sysconfig
from contextlib import closing, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import click

from kibitz.base.errors import KibitzError
from kibitz.base.extras import need_extra
from kibitz.base.files import check_target, in_file
from kibitz.base.outputs import keep_file
from kibitz.base.spelling import key_of, whole_number
from kibitz.base.text import Joined, Text, _, printable, quoted
from kibitz.core.game import Game
from kibitz.terminal.cli import flags, messages, run_flags
from kibitz.terminal.cli.messages import remark, say
from kibitz.terminal.cli.run_file import INTERRUPTED
from kibitz.terminal.plain.bar import progress_bar
from kibitz.terminal.plain.pasting import set_flags, to_paste

if TYPE_CHECKING:
    from kibitz.bots.network import Network
    from kibitz.train.checkpoint import Checkpoint
    from kibitz.train.run import Run

JAX_SYSTEMS = ("linux-x86_64", "linux-aarch64", "macosx-arm64", "win-amd64")
USUAL_MINUTES = 10.0
MOST_JOBS = 4
"""Three processes play as fast as the fourth can learn."""


@click.command(
    help=say(_("Teach a network a game by self-play. The same command goes on after a stop.")),
    epilog=flags.examples(
        "kibitz train wizard",
        "kibitz train mau-mau --preset family --from net --minutes 5 --save mine.safetensors",
        "kibitz arena mau-mau --preset family --players mine.safetensors,smart",
    ),
)
@flags.game_rules
@flags.flag("--also", metavar="LIST", help=_("Further table sizes to learn, such as 3,5,6."))
@flags.flag(
    "--all-rules",
    is_flag=True,
    help=_("Also learn every preset, table size and random house rules."),
)
@flags.flag(
    "--from",
    "parent",
    metavar="FILE",
    help=_("Go on from this network, or from the shipped one: net."),
)
@flags.flag(
    "--against",
    "rival",
    metavar="FILE",
    help=_("Play only this network, or net, to find its weaknesses."),
)
@flags.flag("--minutes", type=float, metavar="N", help=_("How long to train. The default is 10."))
@flags.flag(
    "--decisions",
    type=click.IntRange(1),
    metavar="N",
    help=_("Train on so many decisions instead, which a seed can repeat."),
)
@flags.flag(
    "--save", metavar="FILE", help=_("The network's file. The default is GAME.safetensors.")
)
@flags.flag("--plot", metavar="FILE", help=_("The learning curve. The default is a PNG beside it."))
@flags.seed
@flags.jobs
@run_flags.cluster
@flags.as_json
@flags.language
def train(
    asked: flags.GameFlags,
    also: str | None,
    all_rules: bool,
    parent: str | None,
    rival: str | None,
    minutes: float | None,
    decisions: int | None,
    save: str | None,
    plot: str | None,
    seed: int | None,
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
) -> int:
    from kibitz.arena import plot as plots
    from kibitz.arena.plan import check_above_zero, new_seed
    from kibitz.bots.net import trained_path, weakness
    from kibitz.workers.pool import all_cores

    if flags.listed_players(asked.players):
        reason = _("Here --players takes a number, not {value}.", value=quoted(asked.players))
        raise KibitzError(reason)
    game = asked.game()
    sizes = [game.resized(_table_size(size)).players for size in flags.split_list(also)]
    check_above_zero("--minutes", minutes, 10**6)
    if minutes and decisions:
        raise KibitzError(_("Give either --minutes or --decisions."))
    _check_system()
    need_extra("train", "jax", "optax", "matplotlib")
    path = _usual_path(game) if save is None else save
    _check_path(path)
    plot = plot or os.path.splitext(path)[0] + ".png"
    plots.check(plot)

    from kibitz.train.run import Budget, Run, first_checkpoint

    budget = Budget(0.0, decisions) if decisions else Budget(minutes or USUAL_MINUTES)
    sizes, networks = (
        sorted({game.players, *sizes}),
        [_network(one, game) for one in (parent, rival)],
    )
    fresh = first_checkpoint(
        game, sizes, new_seed() if seed is None else seed, all_rules, *networks
    )
    run = Run(_start(fresh, seed, path), budget, path)
    run.store()
    jobs = min(jobs or all_cores(), MOST_JOBS)
    try:
        _follow(run, jobs, cluster, plot)
    except KeyboardInterrupt:
        run.store()
        remark(_("Training is stopped and kept. The same command goes on with it."))
        return INTERRUPTED
    except KibitzError:
        with suppress(KibitzError):  # The first error is the one to tell.
            run.store()
        raise
    keep_file(path, remark)  # The name may have been taken while it trained.
    network = run.finish(_command(run, jobs, parent, rival))
    if as_json:
        print(json.dumps({"network": path, "plot": plot, **network.training}, indent=1))
    else:
        screen, seats = messages.console(), ",".join([path] + ["smart"] * (game.players - 1))
        exam = network.training["exams"][-1]
        if not (sys.stdout.isatty() and sys.stderr.isatty()):  # Else it stands there already.
            screen.say(_exam_line(exam))
        screen.say(_("The network: {file}", file=printable(path)))
        if save is None and trained_path(game):
            used = _("From now on net, master, the levels and the coach use it.")
            screen.say(weakness(network) or used)
        screen.say(_("Its learning curve: {file}", file=printable(plot)))
        command = to_paste("arena", *_rule_flags(game), "--players", seats)
        screen.advise(_("Measure it with: {command}", command=command))
    return 0


def _check_system() -> None:
    """Where JAX has no wheel, the advice to install it would lead nowhere."""
    system = sysconfig.get_platform()
    if system.startswith("macosx"):  # One Python may run on both kinds of Mac.
        system = f"macosx-{platform.machine()}"
    if system not in JAX_SYSTEMS and not find_spec("jax"):
        raise KibitzError(
            _(
                "Training needs JAX, which is not made for this system ({system}). Train on Linux, "
                "Windows on x64 or a Mac with Apple silicon. The network then plays here too.",
                system=system,
            )
        )


def _table_size(typed: str) -> int:
    size = whole_number(typed)
    if size is None:
        raise KibitzError(_("--also takes numbers of players, not {value}.", value=quoted(typed)))
    return size


def _usual_path(game: Game) -> str:
    from kibitz.bots.net import trained_path

    path = trained_path(game)
    if path is None:
        return f"{game.name}.safetensors"
    return str(path.relative_to(os.getcwd()) if path.is_relative_to(os.getcwd()) else path)


def _check_path(path: str) -> None:
    from kibitz.bots.user import NETWORK_SUFFIX, is_network

    if not is_network(path):
        raise KibitzError(in_file(path, _("A network's name ends in {end}.", end=NETWORK_SUFFIX)))
    if os.path.lexists(path):
        raise KibitzError(in_file(path, _("This file exists. Name another with --save.")))
    check_target(path)


def _network(typed: str | None, game: Game) -> "Network | None":
    from kibitz.bots.ladder import NET
    from kibitz.bots.net import needed_network
    from kibitz.bots.network_file import read_network

    if typed is None:
        return None
    if key_of(typed) == NET:
        return needed_network(game)
    network = read_network(os.path.expanduser(typed))
    if network.game.name != game.name:
        reason = _(
            "This is a network for {game}, not {other}.", game=network.game.name, other=game.name
        )
        raise KibitzError(in_file(typed, reason))
    return network


def _start(fresh: "Checkpoint", seed: int | None, path: str) -> "Checkpoint":
    from kibitz.train.checkpoint import checkpoint_path, read_checkpoint

    def task_of(run: "Checkpoint") -> tuple[object, ...]:
        return run.game, run.table_sizes, run.all_rules, run.progress.inherited, run.progress.duel

    stopped = checkpoint_path(path)
    if not os.path.lexists(stopped):
        return fresh
    kept = read_checkpoint(stopped)
    if task_of(kept) != task_of(fresh) or seed not in (None, kept.progress.seed):
        reason = _("This stopped run has other rules or another seed. Remove it, or change --save.")
        raise KibitzError(in_file(stopped, reason))
    remark(_("Going on from {time}.", time=_clock(kept.progress.seconds)))
    return kept


def _follow(run: "Run", jobs: int, cluster: str | None, plot: str) -> None:
    from kibitz.train import curve
    from kibitz.workers.pool import worker_pool

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    shown = len(run.latest.progress.exams)
    if cluster:
        from kibitz.workers.cluster.client import cluster_pool
    with (
        cluster_pool(cluster, jobs, run.latest.game) if cluster else worker_pool(jobs - 1) as pool,
        progress_bar(lambda: (int(100 * run.used), 100)) as advance,
        closing(run.steps(pool, jobs)) as steps,
    ):
        for _step in steps:
            advance()
            exams = run.latest.progress.exams
            if len(exams) > shown:
                shown = len(exams)
                remark(_exam_line(exams[-1]))
                try:
                    curve.draw(run.latest, plot, messages.voice, remark)
                except KibitzError as error:
                    remark(error.reason)  # A picture must not cost the network.


def _exam_line(exam: dict[str, Any]) -> Text:
    results = [
        _("{rate} against {bot}", rate=_rate(result), bot=examiner)
        for examiner, result in exam["against"].items()
    ]
    time = _clock(exam["seconds"])
    return _("After {time} it wins {results}.", time=time, results=Joined(results, ", "))


def _rate(result: dict[str, Any]) -> str:
    low, high = result["win_rate_ci"]
    return f"{result['win_rate']:.0%} ({100 * low:.0f}-{100 * high:.0f})"


def _clock(seconds: float) -> str:
    return f"{round(seconds) // 60}:{round(seconds) % 60:02}"


def _rule_flags(game: Game) -> list[str]:
    return [game.name, "--preset", game.rules["preset"], *set_flags(game)]


def _command(run: "Run", jobs: int, parent: str | None, rival: str | None) -> str:
    """What makes such a network again. It names no folder, as the network may be passed on."""
    done, (minutes, decisions) = run.latest, run.budget
    words = ["kibitz", "train", *_rule_flags(done.game), "--players", str(done.game.players)]
    if also := [str(size) for size in done.table_sizes if size != done.game.players]:
        words += ["--also", ",".join(also)]
    words += ["--all-rules"] if done.all_rules else []
    for flag, file in (("--from", parent), ("--against", rival)):
        words += [flag, os.path.basename(file)] if file else []
    words += ["--decisions", str(decisions)] if decisions else ["--minutes", f"{minutes:g}"]
    return shlex.join([*words, "--seed", str(done.progress.seed), "--jobs", str(jobs)])
