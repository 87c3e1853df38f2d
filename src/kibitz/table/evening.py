"""What lasts from match to match at a table: its settings, its chat and its tally."""

from collections.abc import Sequence

from msgspec import structs

from kibitz.base.text import _
from kibitz.matches.names import tidy
from kibitz.table.commands import Chat, SomeSettings
from kibitz.table.refusals import Refusal
from kibitz.table.state import ChatLine, Person, TableState, TallyLine, hashed

CHAT_LINES_KEPT = 30
CHAT_IDS_KEPT = 5
TALLY_LINES_KEPT = 100


def change_settings(state: TableState, wanted: SomeSettings) -> None:
    given = {name: value for name, value in structs.asdict(wanted).items() if value is not None}
    if wanted.clock is not None and wanted.clock % 1 == 0:
        given["clock"] = int(wanted.clock)
    state.settings = structs.replace(state.settings, **given)


def add_to_chat(state: TableState, person: Person, line: Chat, most_letters: int) -> None:
    text, chat = tidy(line.text), state.chat
    if not 0 < len(text) <= most_letters:
        reason = _("A chat message has 1 to {limit} letters.", limit=most_letters)
        raise Refusal("bad_chat", reason)
    if isinstance(line.id, int | str):
        key = hashed(f"{line.id} {text}")[:12]
        if key in person.said:
            return
        person.said = [*person.said, key][-CHAT_IDS_KEPT:]
    chat.append(ChatLine(chat[-1].id + 1 if chat else 1, person.name, text))
    del chat[:-CHAT_LINES_KEPT]


def replace_name(state: TableState, old: str, new: str) -> None:
    """Wherever the evening has noted it."""

    def now(name: str) -> str:
        return new if name == old else name

    state.chat = [structs.replace(line, name=now(line.name)) for line in state.chat]
    state.news = [structs.replace(n, name=now(n.name), other=now(n.other)) for n in state.news]
    state.departed = {seat: now(name) for seat, name in state.departed.items()}
    if all(line.name != new for line in state.tally):
        state.tally = [structs.replace(line, name=now(line.name)) for line in state.tally]


def add_to_tally(state: TableState, names: Sequence[str], winners: Sequence[int]) -> None:
    lines = {line.name: line for line in state.tally}
    for seat, name in enumerate(names):
        line = lines.get(name, TallyLine(name))
        lines[name] = TallyLine(name, line.wins + (seat in winners), line.matches + 1)
    state.tally = sorted(lines.values(), key=lambda line: -line.wins)[:TALLY_LINES_KEPT]
    state.last_winners = [person for seat in winners if (person := state.seats[seat].person)]
