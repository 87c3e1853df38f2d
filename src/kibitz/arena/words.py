"""A run's results in words and rows, for any screen."""

from kibitz.arena.report import Report, everybody
from kibitz.base.text import Joined, Text, _, printable
from kibitz.core.game import Game, Measure


def origin(game: Game, data: Report) -> Text:
    rules = Joined([game.full_title(), game.spelled_house_rules() or None], ", ")
    return _(
        "{rules}. Seed {seed}, Kibitz {version}.",
        rules=rules,
        seed=data["seed"],
        version=data["version"],
    )


def extent(data: Report) -> Text:
    return _(
        "Games: {games}. Deals: {deals}. Decisions: {decisions}. Seconds: {seconds}.",
        games=data["games"],
        deals=data["deals"],
        decisions=data["decisions"],
        seconds=f"{data['timing']['seconds']:.1f}",
    )


def result_rows(data: Report) -> list[list[object]]:
    rows: list[list[object]] = [[_("Bot"), _("Win rate"), _("Mean score"), _("Time a move")]]
    for player, seconds in zip(everybody(data), data["timing"]["seconds_per_move"], strict=True):
        figures = _ranged(player, "win_rate", ".1%"), _ranged(player, "mean_score", ".1f")
        rows.append([printable(player["bot"]), *figures, _duration(seconds)])
    return _parted(rows, data)


def measure_rows(game: Game, data: Report) -> list[list[object]]:
    labels = [
        _("{measure} a match", measure=one.label) if one.per is None else one.label
        for one in game.measures
    ]
    rows: list[list[object]] = [[_("Bot"), *labels]]
    for player in everybody(data):
        cells = [_measured(one, player["measures"][one.key]) for one in game.measures]
        rows.append([printable(player["bot"]), *cells])
    return _parted(rows, data)


def conclusions(game: Game, data: Report) -> list[Text]:
    lead = data["difference"]
    first, second = map(printable, lead["bots"])
    lines = [
        _(
            "The lead of {first} over {second}: {wins} in win rate, {score} in mean score.",
            first=first,
            second=second,
            wins=_ranged(lead, "win_rate", "+.1%"),
            score=_ranged(lead, "mean_score", "+.1f"),
        ),
        *([_("A lower score is better.")] if _lowest_wins(game) else []),
        _("Brackets hold 95% intervals. A deal, played from every seat, is one sample."),
    ]
    if test := data.get("sprt"):
        margin = f"{test['margin']:.1%}"
        verdicts = {
            "stronger": _("{first} is stronger than {second}.", first=first, second=second),
            "not_stronger": _(
                "{first} is not stronger than {second} by {margin} or more.",
                first=first,
                second=second,
                margin=margin,
            ),
            "undecided": _("The test has not decided yet."),
        }
        method = _(
            "Sequential test of no lead against a lead of {margin}, with error rates of {rate}: "
            "the log-likelihood ratio is {ratio}, and its bounds are ±{bound}.",
            margin=margin,
            rate=f"{test['alpha']:.0%}",
            ratio=f"{test['llr']:.2f}",
            bound=f"{test['llr_bounds'][1]:.2f}",
        )
        lines += [method, verdicts[test["verdict"]]]
    return lines


def _lowest_wins(game: Game) -> bool:
    state = game.new_state()
    state.scores[0] = 1
    return state.merit(0) < 0


def _measured(measure: Measure, value: float | None) -> str:
    return "-" if value is None else format(value, ".2f" if measure.per is None else ".1%")


def _parted(rows: list[list[object]], data: Report) -> list[list[object]]:
    """With an empty row between the tables, if there are two."""
    if "versus" in data:
        rows.insert(1 + len(data["players"]), [""] * len(rows[0]))
    return rows


def _ranged(figures: Report, name: str, style: str) -> str:
    low, high = figures[f"{name}_ci"]
    digits = 1
    while f"{low:{style}}" == f"{high:{style}}" and digits < 9:
        style, digits = style.replace(str(digits), str(digits + 1)), digits + 1
    return f"{figures[name]:{style}} [{low:{style}}, {high:{style}}]"


def _duration(seconds: float) -> str:
    for unit, size in ("s", 1.0), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= size:
            return f"{seconds / size:.1f} {unit}"
    return f"{seconds * 1e9:.0f} ns"
