"""Draws how a network did in its exams."""

import json
from hashlib import sha256

from kibitz.arena.plot import picture
from kibitz.base.files import naming_errors, write_bytes
from kibitz.base.outputs import Tell, holds, write_output
from kibitz.base.text import Voice, _
from kibitz.train.checkpoint import Checkpoint


def draw(run: Checkpoint, path: str, voice: Voice, tell: Tell) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    game, exams = run.game, run.progress.exams
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    minutes = [exam["seconds"] / 60 for exam in exams]
    for examiner in exams[0]["against"]:
        results = [exam["against"][examiner] for exam in exams]
        label = voice(_("against {bot}", bot=examiner))
        axes.plot(minutes, [result["win_rate"] for result in results], "o-", label=label)
        lows, highs = zip(*[result["win_rate_ci"] for result in results], strict=True)
        axes.fill_between(minutes, lows, highs, alpha=0.2)
    axes.axhline(1 / game.players, color="grey", linestyle=":", label=voice(_("even play")))
    axes.set(ylim=(0, 1), xlabel=voice(_("Minutes of training")), ylabel=voice(_("Win rate")))
    axes.set_title(voice(game.full_title()))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend(loc="best")
    mark = _mark(run)
    content = picture(figure, path, Title=mark)
    if len(exams) == 1 or not holds(path, lambda there: mark.encode() in there):
        write_output(path, content, tell)
        return
    with naming_errors(path):
        write_bytes(path, content)


def _mark(run: Checkpoint) -> str:
    """By this a run knows its own earlier curve, also after a stop."""
    facts = [run.game.name, run.game.rules, run.progress.seed, run.progress.exams[0]]
    return "kibitz-train-" + sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]
