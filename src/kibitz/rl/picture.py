"""A seat's table as plain text."""

from collections.abc import Iterable

from kibitz.base.text import Voice
from kibitz.core.table_layout import Counter, Zone
from kibitz.core.view import View


def picture(view: View, agents: list[str]) -> str:
    table, say = view.game.table(view), Voice(names=agents)

    def labelled(counters: Iterable[Counter], zones: Iterable[Zone]) -> list[str]:
        return [
            *(f"{say(counter.label)}: {say(counter.value)}" for counter in counters),
            *(f"{say(zone.label)}: {' '.join(zone.cards)}" for zone in zones if zone.cards),
        ]

    lines = [say(table.heading), *labelled(table.counters, table.zones)]
    for seat, player in enumerate(table.players):
        parts = [agents[seat], *labelled(player.counters, player.zones)]
        if seat == view.seat:
            parts.append(f"[{' '.join(view.hand)}]")
        lines.append("  ".join(parts))
    return "\n".join(lines)
