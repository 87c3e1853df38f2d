"""The bots' matches of the `janosch` command, told or in silence."""

from collections.abc import Callable, Sequence

from kibitz.base.text import Joined, Name, Text, Voice, _
from kibitz.bots.ladder import RULES_OF_THUMB, bot
from kibitz.core.chance import Rng, Shuffles, derive
from kibitz.core.game import Game
from kibitz.core.match import Match
from kibitz.core.policy import play_seats
from kibitz.core.view import View
from kibitz.games.janosch.facts import facts_of
from kibitz.games.janosch.pack import pack_of
from kibitz.matches.story import Story


class Series:
    """Matches among named bots. One seed gives the same matches, whether told or not."""

    def __init__(self, game: Game, bots: dict[str, str], seed: int) -> None:
        self.losses = dict.fromkeys(bots, 0)
        self.decisions = 0
        self._game = game
        self._seed = derive(seed, "deals")
        self._seating = Rng(seed)
        seeds = {name: derive(seed, "bot", number) for number, name in enumerate(bots)}
        self._bots = {name: bot(kind, seeds[name]) for name, kind in bots.items()}
        self._rngs = {name: Rng(seeds[name]) for name in bots}
        self._policies = {name: game.policy(kind) for name, kind in bots.items()}
        self._needs_views = any(kind not in RULES_OF_THUMB for kind in bots.values())
        self._state = game.new_state()

    def play(self, voice: Voice | None) -> None:
        """Play one match, and tell it if there is a voice."""
        waiting = list(self.losses)
        names = [
            waiting.pop(self._seating.below(len(waiting))) for _seat in range(self._game.players)
        ]
        self._seed = derive(self._seed)
        if voice is None and not self._needs_views:
            loser = _loser(self._play_in_engine(names))
        else:
            named = voice and voice.with_names(names)
            loser = self._play_from_views(names, lambda line: named and print(named(line)))
        self.losses[names[loser]] += 1

    def _play_in_engine(self, names: Sequence[str]) -> list[int]:
        self._state.start(Shuffles(self._seed, [], False))
        policies = [self._policies[name] for name in names]
        self.decisions += play_seats(self._state, policies, [self._rngs[name] for name in names])
        return list(self._state.scores)

    def _play_from_views(self, names: Sequence[str], tell: Callable[[Text], object]) -> int:
        match, story = self._game.start(self._seed), Story()

        def tell_news(seat: int | None) -> None:
            story.follow(match.view(seat))
            for line in filter(None, map(self._game.narrate, story.news())):
                tell(line)

        tell(_("A match begins: {names}.", names=names))
        tell_news(None)
        while not match.over:
            seat = match.to_move[0]
            view = match.view(seat)
            for line in _before_move(match, view, seat):
                tell(line)
            match.play(seat, self._bots[names[seat]].choose(view))
            self.decisions += 1
            tell_news(seat)
        loser = _loser(match.scores)
        tell(_("{name} has lost.", name=Name(loser)))
        return loser


def _loser(scores: list[int]) -> int:
    return scores.index(max(scores))


def _before_move(match: Match, view: View, seat: int) -> list[Text]:
    facts = facts_of(view)
    if facts["laid"]:
        return []
    seats, lines = range(match.game.players), []
    laps, into_lap = divmod(facts["turns"], len(seats))
    if laps and not into_lap:
        lines.append(_("After lap {lap}:", lap=laps))
        lines += [Joined([" ", _holding(match, each)]) for each in seats]
    top = _("Top discard: {cards}.", cards=Joined(facts["offer"]))
    return [*lines, Joined([_holding(match, seat), top])]


def _holding(match: Match, seat: int) -> Text:
    hand = match.view(seat).hand
    return _(
        "{name} holds {cards} (worth {points}, total {total}).",
        name=Name(seat),
        cards=Joined(hand),
        points=pack_of(match.game.rules).points_in(hand),
        total=match.scores[seat],
    )
