"""The statistics as plain data, which `--json` prints and the page draws."""

from typing import Any

from kibitz.matches.bot_ratings import marks_of
from kibitz.matches.stamps import iso_time
from kibitz.stats.board import Entry, Names, is_drawn
from kibitz.stats.labels import known_game
from kibitz.stats.reading import Losses, Reading
from kibitz.stats.standing import Detail, Summary

Data = dict[str, Any]


def overview(reading: Reading, games: list[str]) -> Data:
    counts, losses, boards = reading.match_counts(), reading.losses(), []
    for game in sorted(games, key=lambda game: (-counts[game], game)):
        ranked = sorted(reading.summaries[game].items(), key=lambda pair: _merit(pair[1]))
        players = [_row(reading.players[key], one, losses[game, key]) for key, one in ranked]
        boards.append(
            {"game": game, "matches": counts[game], "bots": _marks(game), "players": players}
        )
    return {"matches": sum(counts[game] for game in games), "games": boards}


def player(reading: Reading, key: str, games: list[str]) -> Data:
    name, losses = reading.players[key], reading.losses()
    boards = [
        {
            "game": game,
            **_row(name, reading.summaries[game][key], losses[game, key]),
            "bots": _marks(game),
            **_details(reading.detail(game, key), reading.players),
        }
        for game in games
        if key in reading.summaries[game]
    ]
    return {"name": name, "games": sorted(boards, key=lambda one: (-one["matches"], one["game"]))}


def past_match(entry: Entry, source: str, names: Names) -> Data:
    outcome = entry.read()
    raters = [] if entry.repeated else names.raters(outcome)
    seats = [
        {
            "name": seat["name"] if "bot" in seat else names.shown(seat["name"]),
            "bot": seat["name"] if "bot" in seat else None,
            "score": seat["score"],
            "rank": seat["rank"],
            "won": seat["rank"] == 0 and not is_drawn(outcome),
            "rated": any(seat is rater for rater in raters),
            "assisted": "assisted" in seat,
        }
        for seat in outcome["seats"]
    ]
    return {
        "id": entry.id,
        "game": entry.game,
        "ended": iso_time(entry.ended),
        "source": source,
        "rated": bool(raters),
        "counted": not entry.repeated,
        "assisted": outcome["assisted"],
        "seats": seats,
    }


def _merit(summary: Summary) -> tuple[bool, float, int, str]:
    return not summary.rated, -summary.mu, -summary.wins, summary.name


def _marks(name: str) -> list[Data]:
    marks = marks_of(game) if (game := known_game(name)) else {}
    return [{"bot": bot, "rating": marks[bot]} for bot in sorted(marks, key=lambda b: -marks[b])]


def _row(name: str, summary: Summary, losses: Losses) -> Data:
    return {
        "name": name,
        "matches": summary.matches,
        "wins": summary.wins,
        "draws": summary.draws,
        "win_rate": _ratio(summary.wins, summary.matches),
        "streak": summary.streak,
        "best_streak": summary.best_streak,
        "rated": summary.rated,
        "rating": round(summary.mu) if summary.rated else None,
        "rating_sigma": round(summary.sigma) if summary.rated else None,
        "last_played": iso_time(summary.last[0]),
        "measures": [
            {"key": key, "count": count, "of": whole, "share": share, "value": _ratio(count, whole)}
            for key, (count, whole, share) in summary.measures.items()
        ],
        "coach": [
            {"unit": unit, "reviews": reviews, "moves": moves, "loss": _ratio(loss, moves)}
            for unit, (reviews, moves, loss) in sorted(losses.items())
        ],
    }


def _details(detail: Detail, names: dict[str, str]) -> Data:
    met = [(names.get(key, key), False, line) for key, line in detail.people.items()]
    met += [(kind, True, line) for kind, line in detail.bots.items()]
    met.sort(key=lambda rival: (-rival[2][0], rival[1], rival[0]))
    return {
        "history": [
            {"rated": number, "time": iso_time(ended), "rating": rating}
            for number, ended, rating in detail.history
        ],
        "rivals": [
            {"name": name, "bot": bot}
            | dict(zip(("matches", "ahead", "level", "behind"), line, strict=True))
            for name, bot, line in met
        ],
        "breakdowns": [
            {"key": key, "bars": _bars(bars)} for key, bars in detail.breakdowns.items()
        ],
    }


def _bars(bars: dict[str, list[int]]) -> list[Data]:
    return [
        {"at": int(at), "count": count, "of": whole, "value": _ratio(count, whole)}
        for at, (count, whole) in sorted(bars.items(), key=lambda bar: int(bar[0]))
    ]


def _ratio(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None
