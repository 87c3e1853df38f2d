"""A tournament's standings, ratings and bracket, as plain data and as rows and lines."""

from fractions import Fraction

from kibitz.arena import stored
from kibitz.arena.report import Report
from kibitz.arena.tournament import KNOCKOUT, Node, Tournament
from kibitz.base.text import _, printable

_OPEN = "?"


def report(tournament: Tournament) -> Report:
    names, fixtures = tournament.names, tournament.fixtures()
    finished, rows = not tournament.waiting(), _standings(tournament)
    tables = [
        {
            "table": fixture.key,
            "entrants": fixture.names,
            "wins": [*map(float, fixture.wins(tournament.matches(fixture)))],
            "matches": len(tournament.matches(fixture)),
            "winners": [names[winner] for winner in tournament.winners(fixture)],
        }
        for fixture in fixtures
    ]
    return {
        **stored.heading(tournament.game, tournament.seed),
        "format": tournament.format,
        "best_of": tournament.best_of,
        "finished": finished,
        "winners": [row["name"] for row in rows if finished and row["place"] == 1],
        "standings": rows,
        "tables": tables,
    }


def _standings(tournament: Tournament) -> list[Report]:
    from openskill.models import PlackettLuce

    model, everybody = PlackettLuce(), range(len(tournament.names))
    ratings = [model.rating() for _entrant in everybody]
    points, wins = [Fraction()] * len(everybody), [Fraction()] * len(everybody)
    tables, matches = [0] * len(everybody), [0] * len(everybody)
    for fixture in tournament.fixtures():
        played, winners = tournament.matches(fixture), tournament.winners(fixture)
        for member, won in zip(fixture.members, fixture.wins(played), strict=True):
            points[member] += Fraction(member in winners, len(winners) or 1)
            tables[member] += bool(winners)
            wins[member] += won
            matches[member] += len(played)
        for ranks in played:
            teams = [[ratings[member]] for member in fixture.members]
            rated = model.rate(teams, ranks=[float(rank) for rank in ranks])
            for member, (rating,) in zip(fixture.members, rated, strict=True):
                ratings[member] = rating
    if tournament.format == KNOCKOUT:
        lost = _stages_short(tournament.bracket(), 0)
        merits = [(Fraction(-lost.get(entrant, 0)), Fraction()) for entrant in everybody]
    else:
        merits = [
            (points[entrant], wins[entrant] / (matches[entrant] or 1)) for entrant in everybody
        ]
    return [
        {
            "place": 1 + sum(other > merits[entrant] for other in merits),
            "name": tournament.names[entrant],
            "bot": tournament.bots[entrant].name,
            "points": float(points[entrant]),
            "tables": tables[entrant],
            "wins": float(wins[entrant]),
            "matches": matches[entrant],
            "rating": ratings[entrant].mu,
            "rating_sigma": ratings[entrant].sigma,
        }
        for entrant in sorted(
            everybody, key=lambda one: (merits[one], ratings[one].mu), reverse=True
        )
    ]


def _stages_short(node: Node, short: int) -> dict[int, int]:
    """For each entrant who is out, by how many stages they miss the title."""
    found: dict[int, int] = {}
    for feeder in node.feeders:
        found |= _stages_short(feeder, short + 1)
        if node.winner is not None and feeder.winner is not None and feeder.winner != node.winner:
            found[feeder.winner] = short + 1
    return found


def standing_rows(data: Report) -> list[list[object]]:
    rows: list[list[object]] = [["", _("Entrant"), _("Tables won"), _("Matches won"), _("Rating")]]
    return rows + [
        [
            f"{row['place']}.",
            printable(row["name"]),
            f"{_short(row['points'])}/{row['tables']}",
            f"{_short(row['wins'])}/{row['matches']}",
            f"{row['rating']:.1f} ± {row['rating_sigma']:.1f}",
        ]
        for row in data["standings"]
    ]


def _short(number: float | Fraction) -> str:
    return f"{round(float(number), 2):g}"


def bracket_lines(tournament: Tournament, plain: bool) -> list[str]:
    """The bracket from left to right, with the matches that each won at the next table."""
    root = tournament.bracket()
    width = max(len(name) for name in tournament.names) + len(str(tournament.best_of)) + 7
    lines, _row = _branch(tournament, root, None, width)
    if plain:
        lines = [line.translate(str.maketrans("─│┐┘┤├┼", "-|+++++")) for line in lines]
    return [line.rstrip() for line in lines]


def _branch(
    tournament: Tournament, node: Node, label: str | None, width: int
) -> tuple[list[str], int]:
    """A node's lines, all equally long, and the row on which its winner stands."""
    name = _OPEN if node.winner is None else printable(tournament.names[node.winner])
    text = name if label is None else f"{name} {label}".ljust(width + 1, "─")
    if not node.feeders:
        return [text], 0
    played = tournament.matches(node.fixture) if node.fixture else []
    wins = node.fixture.wins(played) if node.fixture and played else []
    labels = [f"({_short(won)}) " for won in wins] or [""] * len(node.feeders)
    lines: list[str] = []
    rows = []
    for feeder, feeder_label in zip(node.feeders, labels, strict=True):
        block, row = _branch(tournament, feeder, feeder_label, width)
        lines += [" " * len(block[0])] * bool(lines)
        rows.append(len(lines) + row)
        lines += block
    middle = (rows[0] + rows[-1]) // 2
    tail = f"─ {text}"
    return [
        line + _joint(row, rows, middle) + (tail if row == middle else " " * len(tail))
        for row, line in enumerate(lines)
    ], middle


def _joint(row: int, rows: list[int], middle: int) -> str:
    if not rows[0] <= row <= rows[-1]:
        return " "
    if len(rows) == 1:
        return "─"
    if row == middle:
        return "┼" if row in rows else "├"
    return {rows[0]: "┐", rows[-1]: "┘"}.get(row, "┤" if row in rows else "│")
