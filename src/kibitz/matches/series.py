"""Best of so many matches. Each match's record holds the standing before it."""

from typing import NamedTuple

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.match import Match, notes_of
from kibitz.matches.result import victors

LONGEST = 99


class Series(NamedTuple):
    best_of: int
    played: int
    wins: list[int]

    @classmethod
    def of(cls, match: Match) -> "Series | None":
        """The standing, with this match counted once it is over."""
        match notes_of(match).get("series"):
            case {"best_of": int(best_of), "played": int(played), "wins": list(wins)}:
                if [type(won) for won in wins] != [int] * match.game.players:
                    return None
                winners = victors(match.winners, len(wins))
                won = [count + (seat in winners) for seat, count in enumerate(wins)]
                return cls(best_of, played + match.over, won)
        return None

    def following(self) -> "Series":
        """Before the next match, for which everybody moves up a seat. A decided one starts anew."""
        if self.decided:
            return Series(self.best_of, 0, [0] * len(self.wins))
        return self._replace(wins=[*self.wins[1:], self.wins[0]])

    def note_in(self, match: Match) -> None:
        notes_of(match)["series"] = self._asdict()

    @property
    def decided(self) -> bool:
        first, second = sorted(self.wins, reverse=True)[:2]
        left = self.best_of - self.played
        return left <= 0 or first - second > left

    def standing(self) -> Text:
        wins = Joined([Joined([Name(seat), won]) for seat, won in enumerate(self.wins)], ", ")
        return _("Best of {count}: {wins}", count=self.best_of, wins=wins)

    def verdict(self) -> Text | None:
        if not self.decided:
            return None
        best = [Name(seat) for seat, won in enumerate(self.wins) if won == max(self.wins)]
        if len(best) == 1:
            return _("{name} wins the series!", name=best[0])
        return _("{names} tie in the series.", names=best)
