"""A view as data that the page draws: in the reader's language, and with no rule left to apply."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, TypeVar

from kibitz.base.text import Name, Voice
from kibitz.core.game import Game
from kibitz.core.log import Event
from kibitz.core.match import Match, ranks_of
from kibitz.core.prose import pieces
from kibitz.core.table_layout import Action, Counter, Player, TableLayout, Zone
from kibitz.core.view import View, data_of, facts_of
from kibitz.matches.replay import Replay
from kibitz.matches.result import result_in_words

Json = dict[str, Any]
Part = TypeVar("Part")
Written = TypeVar("Written")

_NUMBER = itemgetter("n")


class Writer:
    """Turns a table's parts into JSON, and notes each card whose face the page will need."""

    def __init__(self, game: Game, voice: Voice) -> None:
        self.game = game
        self.voice = voice
        self.all_faces = _faces(game, voice.language, voice.suits)
        self.shown: set[str] = set()
        self._latest: dict[str, dict[int, tuple[object, Any, set[str]]]] = defaultdict(dict)

    def each(self, write: Callable[[Part], Written], parts: Sequence[Part]) -> list[Written]:
        """The seats of a table see mostly the same parts, so an equal one is not written again."""
        written, shown = [], self.shown
        latest = self._latest[write.__name__]
        for place, part in enumerate(parts):
            known = latest.get(place)
            if known is None or known[0] != part:
                self.shown = set()
                known = latest[place] = part, write(part), self.shown
            written.append(known[1])
            shown |= known[2]
        self.shown = shown
        return written

    def words(self, text: object) -> str | None:
        """For where no card can be drawn: each is called by its name."""
        if text is None:
            return None
        found, faces = pieces(text, self.voice, self.game.card_names), self.all_faces
        return "".join(faces[piece]["name"] if kind == "card" else piece for kind, piece in found)

    def prose(self, text: object) -> list[tuple[str, str]] | None:
        if text is None:
            return None
        found = pieces(text, self.voice, self.game.card_names)
        self.shown.update(piece for kind, piece in found if kind == "card")
        return found

    def sign(self, like: str) -> Json | None:
        """A suit's look, without the card that stands for it."""
        if not like:
            return None
        face = self.all_faces[like]
        return {"symbol": face["symbol"], "ink": face["ink"], "emblem": face["emblem"]}

    def counter(self, counter: Counter) -> Json:
        key, label, value, full, like = counter
        label_said, value_said, sign = label.say(self.voice), self.voice(value), self.sign(like)
        return {"key": key, "label": label_said, "value": value_said, "full": full, "sign": sign}

    def zone(self, zone: Zone) -> Json:
        self.shown.update(zone.cards)
        return zone._asdict() | {"label": self.voice(zone.label), "note": self.prose(zone.note)}

    def player(self, seated: tuple[int, Player]) -> Json:
        seat, player = seated
        return {
            "name": self.voice(Name(seat)),
            "counters": [self.counter(counter) for counter in player.counters],
            "zones": [self.zone(zone) for zone in player.zones if zone.cards],
            "note": self.words(player.note),
        }

    def action(self, action: Action, table: TableLayout) -> Json:
        label = self.prose(action.detail or action.label)
        return {
            "move": action.move,
            "label": label,
            "name": self.words(action.label),
            "cards": action.cards,
            "number": action.number,
            "standing": action.standing,
            "target": action.target,
            "target_zone": table.target_zone(action),
            "sign": self.sign(action.like),
            "hint": self.words(action.hint),
            "partners": action.partners,
            "follows": action.follows,
        }

    def entry(self, event: Event) -> Json:
        prose = self.prose(self.game.narrate(event))
        return {"n": event["n"], "type": event["type"], "seat": event.get("seat"), "prose": prose}

    def sheet_line(self, line: Event) -> list[str]:
        return [self.game.sheet_entry(line, seat) for seat in range(self.game.players)]

    def ending(self, event: Event) -> Json:
        seats = range(self.game.players)
        hands = event.get("hands") or [[] for _seat in seats]
        self.shown.update(card for hand in hands for card in hand)
        return {
            "note": self.prose(self.game.round_note(event)),
            "hands": hands,
            "details": [self.game.round_detail(event, seat) for seat in seats],
            "points": event.get("points") if self.game.rounds_are_deals else None,
        }

    def faces(self) -> Json:
        return {card: self.all_faces[card] for card in sorted(self.shown & self.game.card_names)}


@lru_cache(maxsize=256)
def _faces(game: Game, language: str, suits: str) -> dict[str, Json]:
    voice = Voice(language, suits=suits)
    return {card: game.face(card, voice)._asdict() for card in game.card_names}


def describe(view: View, names: list[str], language: str, told: int, suits: str = "") -> Json:
    """`told` numbers the last event that this reader has had. The sheet comes when it changes."""
    return describe_with(Writer(view.game, Voice(language, names, suits)), view, told)


def describe_with(writer: Writer, view: View, told: int, closing: bool = False) -> Json:
    game, facts, table = view.game, facts_of(view), view.game.table(view)
    writer.shown, over = set(facts["hand"]), facts["over"] and not closing
    news = facts["events"][bisect(facts["events"], told, key=_NUMBER) :]
    heading, legend = writer.each(writer.words, [table.heading, game.sheet_legend])
    screen: Json = {
        "heading": heading,
        "counters": writer.each(writer.counter, table.counters),
        "zones": writer.each(writer.zone, table.zones),
        "players": writer.each(writer.player, list(enumerate(table.players))),
        "prompt": writer.prose(table.prompt) if facts["legal"] else None,
        "actions": [writer.action(action, table) for action in table.actions],
        "combines": table.combines,
        "rounds_are_deals": game.rounds_are_deals,
        "sheet_legend": legend,
        "hand_note": writer.prose(table.hand_note),
        "verdict": writer.words(result_in_words(view)) if over else None,
        "log": writer.each(writer.entry, news),
    }
    if over:
        # Any deal will do: the places depend on no hidden card.
        screen["ranking"] = sorted(range(game.players), key=ranks_of(view.sample(0)).__getitem__)
    endings = [event for event in news if event["type"] == "round_over"]
    if endings:
        screen["ending"] = writer.each(writer.ending, endings[-1:])[0]
    if told < 0 or endings:
        screen["sheet"] = writer.each(writer.sheet_line, facts["sheet"])
    screen["faces"] = writer.faces()
    return screen


def describe_closing(writer: Writer, closing: View, told: int) -> Json:
    """A round's end. Its view is that of a match that stopped there, but this one goes on."""
    events = facts_of(closing)["events"]
    last = max((event["n"] for event in events if event["type"] == "round_over"), default=-1)
    screen = describe_with(writer, closing, told, closing=True)
    log = [entry for entry in screen["log"] if entry["n"] <= last]
    return {
        "view": data_of(closing) | {"over": False, "winners": [], "events": []},
        "screen": screen | {"log": log},
    }


def describe_replay(
    match: Match, position: int, seat: int | None, language: str, suits: str = ""
) -> Json:
    """A finished match after so many moves, as one seat saw it or with all hands open."""
    replay = Replay(match, seat)
    replay.go_to(position)
    view, hands = replay.view(), replay.open_hands()
    screen = describe(view, replay.names, language, -1, suits)
    faces = _faces(match.game, language, suits)
    screen["faces"] |= {card: faces[card] for hand in hands.values() for card in hand}
    return {
        "view": view.to_dict(),
        "screen": screen | {"actions": [], "prompt": None},
        "open_hands": list(hands.values()),
        "move": replay.position,
        "moves": len(replay.moves),
        "previous_round": replay.previous_round(),
        "next_round": replay.next_round(),
    }
