"""Draws how a network did in its exams."""

from collections.abc import Sequence
from typing import Any

from kibitz.arena.plot import save
from kibitz.core.game import Game
from kibitz.core.text import Voice, _


def draw(game: Game, exams: Sequence[dict[str, Any]], path: str, voice: Voice) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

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
    save(figure, path)
