"""The statistics as plain data, which `--json` prints and the page draws."""

from collections import Counter
from collections.abc import Collection
from typing import Any, Protocol

from kibitz.matches.bot_ratings import bot_ratings
from kibitz.matches.outcome import SeatOutcome, kind_of, who_in
from kibitz.matches.stamps import iso_time
from kibitz.ratings.labels import known_game
from kibitz.ratings.leaderboard import Entry, is_drawn
from kibitz.ratings.names import Names
from kibitz.ratings.roster import Roster
from kibitz.ratings.standing import Detail, Summary

Data = dict[str, Any]
Losses = dict[str, list[float]]
"""By unit: the number of reviews, their moves, and their loss."""


class Standings(Protocol):
    """Wherever they are kept. A player goes by their key."""

    names: Names
    roster: Roster
    players: dict[str, str]
    own: set[str]
    """The players that the reader has proved to be."""
    summaries: dict[str, dict[str, Summary]]

    @property
    def match_counts(self) -> Counter[str]: ...
    def detail(self, game: str, key: str) -> Detail: ...
    def losses(self) -> dict[tuple[str, str], Losses]: ...


def overview(standings: Standings, games: list[str]) -> Data:
    def merit(line: tuple[str, Summary]) -> tuple[bool, float, int, str]:
        key, summary = line
        return not summary.rated, -summary.mu, -summary.wins, standings.players[key]

    counts, losses, leaderboards = standings.match_counts, standings.losses(), []
    for game in sorted(games, key=lambda game: (-counts[game], game)):
        ranked = sorted(standings.summaries.get(game, {}).items(), key=merit)
        players = [_row(standings, key, one, losses[game, key]) for key, one in ranked]
        leaderboards.append(
            {"game": game, "matches": counts[game], "bots": _bots(game), "players": players}
        )
    return {"matches": sum(counts[game] for game in games), "games": leaderboards}


def player(standings: Standings, key: str, games: list[str]) -> Data:
    losses = standings.losses()
    leaderboards = [
        {
            "game": game,
            **_row(standings, key, standings.summaries[game][key], losses[game, key]),
            "bots": _bots(game),
            **_details(standings.detail(game, key), standings.players),
        }
        for game in games
        if key in standings.summaries.get(game, ())
    ]
    return {
        **_identity(standings, key),
        "namesakes": standings.roster.namesakes(key),
        "games": sorted(leaderboards, key=lambda one: (-one["matches"], one["game"])),
    }


def past_match(entry: Entry, source: str, standings: Standings, own: Collection[int]) -> Data:
    """`own` are the seats whose tokens the reader holds."""
    outcome, names = entry.read(), standings.names
    rated_seats = [] if entry.repeated or entry.personal else names.rated_seats(outcome)
    seats = [
        {
            **_sitter(standings, seat),
            **({"you": True} if number in own else {}),
            "bot": seat["name"] if "bot" in seat else None,
            "score": seat["score"],
            "rank": seat["rank"],
            "won": seat["rank"] == 0 and not is_drawn(outcome),
            "rated": any(seat is other for other in rated_seats),
            "assisted": "assisted" in seat,
        }
        for number, seat in enumerate(outcome["seats"])
    ]
    return {
        "id": entry.id,
        "game": entry.game,
        "ended": iso_time(entry.ended),
        "source": source,
        "rated": bool(rated_seats),
        "counted": not entry.repeated,
        "assisted": outcome["assisted"],
        "real_cards": "real_cards" in outcome,
        "seats": seats,
    }


def _sitter(standings: Standings, seat: SeatOutcome) -> Data:
    names, who = standings.names, who_in(seat)
    name, key = names.shown(who) if who else seat["name"], names.player_in(seat)
    if key is None or key not in standings.players:
        return {"name": name, "kind": None}
    return _identity(standings, key) | {"name": name + standings.roster.tags.get(key, "")}


def _identity(standings: Standings, key: str) -> Data:
    found = {"name": standings.players[key], "kind": kind_of(standings.names.seen_as(key))}
    return found | ({"you": True} if key in standings.own else {})


def _bots(name: str) -> list[Data]:
    ratings = bot_ratings(game) if (game := known_game(name)) else {}
    return [
        {"bot": bot, "rating": ratings[bot]} for bot in sorted(ratings, key=lambda b: -ratings[b])
    ]


def _row(standings: Standings, key: str, summary: Summary, losses: Losses) -> Data:
    return {
        **_identity(standings, key),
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
    met = [(names[key], False, line) for key, line in detail.people.items() if key in names]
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
