"""A run's results as plain data, and as CSV."""

import io
from typing import Any

from kibitz.arena import stats, stored
from kibitz.arena.run import Run
from kibitz.arena.stats import Sums
from kibitz.arena.totals import LEAD, SCORE, WINS, key

Report = dict[str, Any]


def report(run: Run) -> Report:
    """All but `timing` follows from the plan. A figure that no game has given yet is None."""
    plan, totals, players = run.plan, run.totals, len(run.plan.bots)
    lead = totals.sums.get(key(LEAD, WINS), Sums())
    data = {
        **stored.heading(plan.game, plan.seed),
        "version": run.version,
        "finished": run.finished,
        "games": totals.games,
        "deals": lead.deals,
        "decisions": totals.decisions,
        "players": [_player(run, who, bot.name) for who, bot in enumerate(plan.bots)],
    }
    if plan.versus:
        data["versus"] = [
            _player(run, n, bot.name) for n, bot in enumerate(plan.tables[1], players)
        ]
    rivals = [plan.bots[0].name, (plan.versus or plan.bots[1]).name]
    data["difference"] = {"bots": rivals, **_figures(run, LEAD)}
    if plan.margin:
        data["sprt"] = {
            "verdict": run.verdict,
            "margin": plan.margin,
            "alpha": stats.ERROR_RATE,
            "beta": stats.ERROR_RATE,
            "llr": stats.log_likelihood_ratio(lead, plan.margin) if lead.deals else 0.0,
            "llr_bounds": [-stats.LLR_BOUND, stats.LLR_BOUND],
        }
    clocks = zip(totals.seconds, totals.moves, strict=True)
    data["timing"] = {
        "seconds": run.seconds,
        "seconds_per_move": [seconds / moves if moves else 0.0 for seconds, moves in clocks],
    }
    return data


def _figures(run: Run, who: object) -> Report:
    if not run.totals.games:
        return dict.fromkeys(["win_rate", "win_rate_ci", "mean_score", "mean_score_ci"])
    wins, score = run.totals.sums[key(who, WINS)], run.totals.sums[key(who, SCORE)]
    return {
        "win_rate": wins.mean,
        "win_rate_ci": stats.rate_interval(wins, -1 if who == LEAD else 0),
        "mean_score": score.mean,
        "mean_score_ci": stats.mean_interval(score),
    }


def _player(run: Run, who: int, name: str) -> Report:
    measures = {}
    for measure in run.plan.game.measures:
        sums = run.totals.sums.get(key(who, f"measures/{measure.key}"), Sums())
        measures[measure.key] = sums.mean if sums.n else None
    return {"bot": name, **_figures(run, who), "measures": measures}


def everybody(data: Report) -> list[Report]:
    return [*data["players"], *data.get("versus", ())]


def as_csv(data: Report) -> str:
    """A line for each player."""
    rows = []
    times = data["timing"]["seconds_per_move"]
    for who, player in enumerate(everybody(data)):
        row = {"bot": player["bot"], "table": who // len(data["players"]), "games": data["games"]}
        for name in ("win_rate", "mean_score"):
            low, high = player[f"{name}_ci"] or (None, None)
            row |= {name: player[name], f"{name}_low": low, f"{name}_high": high}
        row |= {**player["measures"], "seconds_per_move": times[who] if times else None}
        rows.append(row)
    return csv_of(rows, data)


def csv_of(rows: list[Report], data: Report) -> str:
    import csv
    import json

    origin = {name: data[name] for name in ("version", "game", "seed")}
    origin["rules"] = json.dumps(data["rules"])
    text = io.StringIO()
    writer = csv.DictWriter(text, [*rows[0], *origin], lineterminator="\n")
    writer.writeheader()
    writer.writerows(row | origin for row in rows)
    return text.getvalue()
