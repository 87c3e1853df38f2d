"""Turns a lesson that is written in roles into the cards and moves of the rules in force.

In a script a small letter stands for a rank. `a` to `d` have no power at a table for two, the
plainest first. There are always three of them, and `cS` may be the penalty king. The other
letters are in `ROLES`. "mau?" and "pass?" are moves only under the rules that need them.
"""

import re
from collections.abc import Mapping, Sequence

from kibitz.base.text import Joined, Name, Text, _
from kibitz.core.coaching import Lesson, Step
from kibitz.core.state import Rules
from kibitz.games.maumau.notation import ranks_in_pack
from kibitz.games.maumau.words.texts import Names

ROLES = {
    "p": "draw_rank",
    "k": "skip_rank",
    "w": "wild_rank",
    "g": "again_rank",
    "r": "reverse_rank",
    "o": "ace_round",
    "x": "last_card_ban",
}
FIRST, SECOND, THIRD = Name(0), Name(1), Name(2)
_PLAINEST_FIRST = ["9", "10", "K", "Q", "A", "J", "8", "7", "6", "5", "4", "3", "2"]


class Deal:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.names = rules, Names(rules)
        roles = {letter: rules[name] for letter, name in ROLES.items() if rules[name] != "none"}
        if not rules["direction_change"]:
            del roles["r"]
        acting = [roles.get(letter) for letter in ("pkwgr" if rules["reverse_skips"] else "pkwg")]
        odd = ["K" if rules["king_penalty"] else None, *map(roles.get, "xro")]
        quiet = [r for r in _PLAINEST_FIRST if r in ranks_in_pack(rules) and r not in acting]
        quiet.sort(key=lambda rank: [rank == other for other in odd])
        self.plain = [rank for rank in quiet if rank not in odd]
        """The ranks of which no rule speaks."""
        self.ranks: dict[str, str] = roles | dict(zip("abcd", quiet, strict=False))
        self._spare = [rank + suit for rank in [*quiet, *filter(None, acting)] for suit in "CD"]

    def __call__(self, script: str) -> str:
        for move, option in (("mau", "mau_penalty"), ("pass", "play_drawn")):
            script = script.replace(f"{move}?", move if self.rules[option] else "")
        return re.sub(r"\b([a-z])([CSHD])\b", lambda card: self.ranks[card[1]] + card[2], script)

    def has(self, role: str) -> bool:
        return role in self.ranks

    def step(
        self, task: Text, right: str, why: Text, wrong: Mapping[str, Text], then: str = ""
    ) -> Step:
        explained = {self(moves): text for moves, text in wrong.items()}
        return Step(task, self(right), why, explained, self(then))

    def rule_step(self, task: Text, right: str, why: Text, then: str = "") -> Step:
        wrong = {"*": _("The rules allow that too, but this step asks for something else.")}
        return self.step(task, right, why, wrong, then)._replace(by_rule=True)

    def lesson(
        self,
        key: str,
        title: Text,
        idea: Sequence[Text | None],
        cards: str,
        *steps: Step,
        options: str = "",
        seat: int = 0,
        before: str = "",
        points_limit: int = 0,
    ) -> Lesson:
        """`cards` has each hand, and last the turned-up card with the stock, parted by "|".

        Short hands are filled up with clubs and diamonds.
        """
        *hands, rest = (part.split() for part in self(cards).split("|"))
        size, named = max(map(len, hands)), self(cards).split()
        spare = (c for c in self._spare if c not in named and c[:-1] != self.ranks.get("o"))
        for hand in hands:
            hand += [next(spare) for _card in range(size - len(hand))]
        shape = {"players": len(hands), "hand_size": size, "decks": 1, "move_limit": 2000}
        rules = self.rules | shape | {"points_limit": points_limit}
        shuffle = " ".join(card for part in (*hands, rest) for card in part)
        return Lesson(
            key, title, Joined(idea), rules, [shuffle], steps, seat, self(before), options.split()
        )
