"""Draws the win rates and mean scores with their intervals."""

from io import BytesIO
from typing import TYPE_CHECKING

from kibitz.arena.report import Report, everybody
from kibitz.base.errors import KibitzError
from kibitz.base.extras import need_extra
from kibitz.base.files import check_target, in_file
from kibitz.base.outputs import Tell, write_output
from kibitz.base.text import Voice, _, either, printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = (".png", ".svg", ".pdf")


def check(path: str) -> None:
    """Refuse before the run what would fail after it."""
    need_extra("plots", "matplotlib")
    if not path.lower().endswith(FORMATS):
        raise KibitzError(in_file(path, _("A plot's name ends in {ends}.", ends=either(FORMATS))))
    check_target(path)


def draw(data: Report, title: str, path: str, voice: Voice, tell: Tell) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    players = everybody(data)
    figure = Figure(figsize=(10, 1.8 + 0.45 * len(players)), layout="constrained")
    figure.suptitle(title, fontsize="medium", wrap=True)
    wins, scores = figure.subplots(1, 2, sharey=True)
    panels = (wins, "win_rate", _("Win rate")), (scores, "mean_score", _("Mean score"))
    for axes, name, label in panels:
        for row, player in enumerate(players):
            colour = f"C{row // len(data['players'])}"
            axes.plot(player[f"{name}_ci"], [row, row], "|-", color=colour)
            axes.plot(player[name], row, "o", color=colour)
        axes.set_xlabel(voice(label))
        axes.grid(axis="x", alpha=0.3)
    wins.axvline(1 / len(data["players"]), color="grey", linestyle=":")
    wins.xaxis.set_major_formatter(PercentFormatter(1))
    wins.set_yticks(range(len(players)), [printable(p["bot"]) for p in players], parse_math=False)
    wins.set_ylim(len(players) - 0.5, -0.5)
    write_output(path, picture(figure, path), tell)


def picture(figure: "Figure", path: str, **metadata: str) -> bytes:
    """In the format that the file's name asks for."""
    content = BytesIO()
    figure.savefig(content, format=path.rpartition(".")[2].lower(), metadata=metadata)
    return content.getvalue()
