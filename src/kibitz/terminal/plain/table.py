"""A table, its events and its score sheet as lines."""

from collections.abc import Iterable, Mapping, Sequence

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.game import Game
from kibitz.core.log import Event
from kibitz.core.table_layout import Action, Counter, TableLayout, Zone
from kibitz.core.view import View, facts_of
from kibitz.matches.result import result_in_words
from kibitz.terminal.plain.console import Console


def tell(console: Console, game: Game, events: Iterable[Event]) -> None:
    for event in events:
        if sentence := game.narrate(event):
            console.say(sentence)


def show_table(
    console: Console, view: View, open_hands: Mapping[int, Sequence[str]]
) -> TableLayout:
    console.heading(view.game.table(view).heading)
    return show_position(console, view, open_hands)


def show_position(
    console: Console, view: View, open_hands: Mapping[int, Sequence[str]]
) -> TableLayout:
    table = view.game.table(view)
    _show_players(console, view, table, open_hands)
    if table.counters:
        console.say(Joined([_labelled(c.label, _value(c)) for c in table.counters], "   "))
    for zone in table.zones:
        if zone.cards or zone.size is not None:
            console.say(_zone(zone))
    if view.seat is not None:
        console.say(_labelled(_("Your hand"), " ".join(view.hand) or "-"))
        if table.hand_note:
            console.say(table.hand_note, "  ")

    def in_hand_order(action: Action) -> tuple[bool, int, list[int]]:
        return not action.cards, len(action.cards), [view.hand.index(c) for c in action.cards]

    return table._replace(actions=sorted(table.actions, key=in_hand_order))


def spelled(table: TableLayout, action: Action) -> str:
    """What to type for an offer: just its cards, if all ways to play them come to the same."""

    def ways(actions: Iterable[Action]) -> int:
        return sum(other.cards == action.cards for other in actions)

    is_merged = ways(table.actions) > 1 and action.cards and ways(table.offers()) == 1
    return " ".join(action.cards) if is_merged else action.move


def numbered(table: TableLayout) -> dict[int, Action]:
    listed = [action for action in table.offers() if not action.standing]
    return {
        count if action.number is None else action.number: action
        for count, action in enumerate(listed, 1)
    }


def show_actions(console: Console, table: TableLayout) -> None:
    console.say(table.prompt)
    actions = numbered(table)
    moves = {number: spelled(table, action) for number, action in actions.items()}
    widest = max(map(len, moves.values()), default=0)
    console.columns(
        [
            f"{number:2}) {moves[number]:{widest}}  {console.voice(action.label)}"
            for number, action in actions.items()
        ]
    )
    for hint in dict.fromkeys(action.hint for action in actions.values() if action.hint):
        console.say(hint, "  ")
    for action in table.actions:
        if action.standing:
            label = action.hint or action.label
            console.say(_("Or type {move}: {label}", move=action.move, label=label), "  ")


def show_sheet(console: Console, view: View) -> None:
    facts, seats = facts_of(view), range(view.game.players)
    rows: list[list[object]] = [[_("Round"), *map(Name, seats)]]
    for number, line in enumerate(facts["sheet"], 1):
        entries = [view.game.sheet_entry(line, seat) for seat in seats]
        if any(entries):
            rows.append([number, *entries])
    rows.append([_("Score"), *facts["scores"]])
    console.grid(rows)
    if view.game.sheet_legend:
        console.say(view.game.sheet_legend)


def show_result(console: Console, view: View) -> None:
    console.heading(_("The match is over."))
    _show_players(console, view, view.game.table(view), {})
    console.say(result_in_words(view))


def _show_players(
    console: Console, view: View, table: TableLayout, open_hands: Mapping[int, Sequence[str]]
) -> None:
    labels = {counter.key: counter.label for p in table.players for counter in p.counters}
    rows: list[list[object]] = [["", "", *labels.values(), ""]]
    for seat, player in enumerate(table.players):
        values = {counter.key: _value(counter) for counter in player.counters}
        name = _("{name} (you)", name=Name(seat)) if seat == view.seat else Name(seat)
        remarks: list[object] = [player.note, *(_zone(zone) for zone in player.zones if zone.cards)]
        if open_hands.get(seat):
            remarks = [" ".join(open_hands[seat]), player.note]
        turn = ">" if seat in facts_of(view)["to_move"] else ""
        rows.append([turn, name, *(values.get(key, "") for key in labels), Joined(remarks, "; ")])
    console.grid(rows, indent="")


def _labelled(label: Text, value: object) -> Text:
    return Joined([label, value], ": ")


def _value(counter: Counter) -> object:
    return f"{counter.value}/{counter.full}" if counter.full else counter.value


def _zone(zone: Zone) -> Text:
    if zone.size is not None:
        return _labelled(zone.label, zone.size)
    if not zone.seats:
        return _labelled(zone.label, " ".join(zone.cards))
    plays = [
        Joined([Name(seat), card + "*" * (index == zone.best)])
        for index, (seat, card) in enumerate(zip(zone.seats, zone.cards, strict=True))
    ]
    return _labelled(zone.label, Joined(plays, ", "))
