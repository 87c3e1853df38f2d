"""Promises about play: matches end, cards stay, and copies agree."""

import copy
import json
import pickle
from collections import Counter

from kibitz.base.text import LANGUAGES, Voice
from kibitz.bots.ladder import RULES_OF_THUMB
from kibitz.checks.trial import Trial, all_cards, hold, played_on, refusal, views
from kibitz.core.chance import Rng
from kibitz.core.match import moves_of, shuffles_of, state_of
from kibitz.core.policy import play_matches
from kibitz.core.record import from_record, to_record
from kibitz.matches.outcome import outcome_of


def ends_with_winners(trial: Trial) -> None:
    seats = range(trial.game.players)
    for match in trial.positions():
        hold(match.over == bool(match.winners) == (not match.to_move))
        hold([seat for seat in seats if match.legal(seat)] == match.to_move)
        hold(all(len(set(match.legal(seat))) == len(match.legal(seat)) for seat in seats))
    hold(match.over)
    hold(json.dumps(outcome_of(match)))


def keeps_its_cards(trial: Trial) -> None:
    first_deal = shuffles_of(trial.game.start(trial.seed)).made
    pack = Counter(card for shuffle in first_deal for card in shuffle)
    for match in trial.positions(stops=40):
        for twin in (match, match.view(None).sample(trial.rng.randrange(9))):
            hold(all_cards(twin) == pack)


def refuses_cleanly(trial: Trial) -> None:
    game, rng = trial.game, trial.rng
    for match in trial.positions():
        before = views(match)
        for seat in {*match.to_move, rng.randrange(game.players)}:
            for move in [*rng.choices(game.moves_in_use, k=12), "", "nonsense", "\x1b[2J"]:
                if move not in match.legal(seat):
                    hold(refusal(match, seat, move).isprintable(), move)
        hold(views(match) == before)


def saves_and_copies(trial: Trial) -> None:
    fresh = getattr(trial.game.new_state(), "__dict__", {})
    for match in trial.positions(stops=3):
        strays = getattr(state_of(match), "__dict__", {}).keys() - fresh.keys()
        hold(not strays, ", ".join(sorted(strays)))
        twins = [from_record(json.loads(json.dumps(to_record(match))))]
        twins += [pickle.loads(pickle.dumps(match)), copy.deepcopy(match), copy.copy(match)]
        before, future, futures = views(match), trial.rng.random(), []
        for twin in twins:
            hold(views(twin) == before and moves_of(twin) == moves_of(match))
            futures.append(played_on(twin, future))
        hold(all(later == futures[0] for later in futures))
        hold(views(match) == before)


def bots_finish(trial: Trial) -> None:
    for name in RULES_OF_THUMB:
        state = trial.game.new_state()
        play_matches(state, trial.game.policy(name), 2, Rng(trial.seed))
        hold(state.winners(), name)


def has_words(trial: Trial) -> None:
    game, voice = trial.game, Voice(list(LANGUAGES)[trial.seed % len(LANGUAGES)])
    for match in trial.positions():
        for seat in trial.onlookers(match):
            view = match.view(seat)
            table = game.table(view)
            offered = [a.move for a in table.actions if not a.standing or a.move in view.legal]
            hold(sorted(offered) == sorted(view.legal) and len(table.players) == game.players)
            texts = [table.heading, table.prompt, *(action.label for action in table.actions)]
            texts += filter(None, map(game.narrate, view.to_dict()["events"]))
            hold(all(voice(text) for text in texts))
    hold(all(voice(part.title) and any(part.sentences) for part in game.guide()))
