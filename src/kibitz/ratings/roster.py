"""What one reader calls the players. Of namesakes, all but the first to play get a tag."""

import re
from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256

from kibitz.matches.outcome import PERSON, Who, kind_of, player_key, who_key
from kibitz.ratings.leaderboard import spelling_rank
from kibitz.ratings.names import Names
from kibitz.ratings.standing import Summary

TAG_DIGITS = 4

_TAGGED = re.compile(rf"(.*?) ?#([0-9a-f]{{{TAG_DIGITS},}})")


class Roster:
    """`summaries` are by game and key."""

    def __init__(self, names: Names, summaries: Mapping[str, Mapping[str, Summary]]) -> None:
        self._names = names
        lines = [line for game in sorted(summaries)[::-1] for line in summaries[game].items()]
        spellings = sorted(lines, key=lambda line: spelling_rank(line[1].name))
        self._spelt = {key: self._spelling(key, summary) for key, summary in spellings}
        self._namesakes: dict[str, list[str]] = defaultdict(list)
        by_age = sorted((summary.first, key) for key, summary in lines)
        for key in dict.fromkeys(key for _first, key in by_age):
            self._namesakes[player_key(self._spelt[key])].append(key)
        self.tags: dict[str, str] = {}
        for name, keys in self._namesakes.items():
            # Nobody gets to look like another by typing their tag.
            poses = (tagged := _TAGGED.fullmatch(name)) and tagged[1] in self._namesakes
            if poses or len(keys) > 1:
                self._tag(keys)
                if not poses:
                    del self.tags[keys[0]]
        self.players = {key: name + self.tags.get(key, "") for key, name in self._spelt.items()}
        """By key. No two read alike."""

    def _spelling(self, key: str, summary: Summary) -> str:
        seen = self._names.seen_as(key)
        is_stored = seen is key and kind_of(key) != PERSON
        return summary.name if is_stored else self._names.own_name(seen)

    def _tag(self, keys: list[str]) -> None:
        digests = {key: _digest(self._names.seen_as(key)) for key in keys}
        digits = TAG_DIGITS
        while len({digest[:digits] for digest in digests.values()}) < len({*digests.values()}):
            digits += 1
        self.tags |= {key: f"#{digest[:digits]}" for key, digest in digests.items()}

    def namesakes(self, key: str) -> list[str]:
        keys = self._namesakes[player_key(self._spelt[key])]
        return [self.players[other] for other in keys if other != key]

    def meant(self, typed: str) -> str | None:
        """The key of the player who is shown so, or else into whom one of that name is merged."""
        names = self._names
        known = [
            (names.seen_as(key), self._spelt[key])
            for keys in self._namesakes.values()
            for key in keys
        ]
        merged = (who for who in sorted(names.merged) if who_key(who) not in names.hidden)
        known += [(who, names.own_name(who)) for who in merged]
        keys = map(names.key, called(typed, known))
        return next((key for key in keys if key in self.players), None)


def called(typed: str, known: list[tuple[Who, str]]) -> list[Who]:
    """Those whose name and tag this is, or else those whose name it is."""
    wanted, found = player_key(typed), []
    if tagged := _TAGGED.fullmatch(wanted):
        namesakes = (who for who, name in known if player_key(name) == tagged[1])
        found = [who for who in namesakes if _digest(who).startswith(tagged[2])]
    return found or [who for who, name in known if player_key(name) == wanted]


def with_tag(who: Who, name: str) -> str:
    return f"{name}#{_digest(who)[:TAG_DIGITS]}"


def _digest(who: Who) -> str:
    return sha256(who_key(who).encode()).hexdigest()
