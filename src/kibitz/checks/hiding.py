"""Promises about views: they stand alone, and depend on no card that their seat has not seen."""

import json
import pickle

from kibitz.base.errors import KibitzError
from kibitz.bots.ladder import RULES_OF_THUMB, bot
from kibitz.bots.network import questions_for, rows_of
from kibitz.checks.trial import Trial, hold, played_on, refusal, views
from kibitz.core.chance import Rng
from kibitz.core.match import Match, moves_of, shuffles_of, state_of
from kibitz.core.policy import pick
from kibitz.core.stack import Stack
from kibitz.core.view import View


def samples_fit(trial: Trial) -> None:
    for match in trial.positions():
        for seat in trial.onlookers(match):
            view = match.view(seat)
            sample = view.sample(trial.rng.randrange(1000))
            hold(sample.view(seat).to_dict() == view.to_dict() and sample.view(seat) == view)
            hold(all(sample.legal(mover) for mover in sample.to_move))
            for other in trial.onlookers(sample):
                hold(sample.view(other).sample(0).view(other) == sample.view(other))
            played_on(sample, trial.seed, moves=20)
            hold(views(pickle.loads(pickle.dumps(sample))) == views(sample))


def views_travel(trial: Trial) -> None:
    for match in trial.positions(stops=4):
        for seat in trial.onlookers(match):
            view = match.view(seat)
            data = json.loads(json.dumps(view.to_dict()))
            hold(data == view.to_dict())
            for twin in (View.from_dict(data), pickle.loads(pickle.dumps(view))):
                hold(twin.to_dict() == data and views(twin.sample(5)) == views(view.sample(5)))


def views_stand_still(trial: Trial) -> None:
    kept = []
    for match in trial.positions():
        view = match.view(trial.rng.randrange(trial.game.players))
        kept.append((view, json.dumps(view.to_dict())))
        for value in view.to_dict().values():
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, list | dict):
                    part.clear()
    hold(all(json.dumps(view.to_dict()) == text for view, text in kept))


def hides_unseen_cards(trial: Trial) -> None:
    """Swap two cards in the last shuffle; if the moves still fit, compare who saw neither."""
    game, rng = trial.game, trial.rng
    for match in trial.positions():
        for _swap in range(0 if match.over else 6):
            orders = [[game.cards[card] for card in cards] for cards in shuffles_of(match).made]
            order = orders[-1]
            one, other = rng.randrange(len(order)), rng.randrange(len(order))
            order[one], order[other] = order[other], order[one]
            if (twin := _dealt_otherwise(match, orders)) is None:
                continue
            swapped = {order[one], order[other]}
            for seat in [*match.to_move, *range(game.players)]:
                if not swapped & (_cards_seen(match, seat) | _cards_seen(twin, seat)):
                    hold(_all_it_gets(twin, seat) == _all_it_gets(match, seat))
                    break


def bots_do_not_peek(trial: Trial) -> None:
    game = trial.game
    for match in trial.positions(stops=25):
        for seat in match.to_move:
            twins = [match, *(match.view(seat).sample(number) for number in range(3))]
            for name in RULES_OF_THUMB:
                policy, seed = game.policy(name), trial.seed
                picked = {pick(policy, state_of(t), seat, Stack(), Rng(seed)) for t in twins}
                hold(len(picked) == 1 and game.moves[picked.pop()] in match.legal(seat), name)
            if type(game).features:
                hold(all(features_of(twin, seat) == features_of(match, seat) for twin in twins))


def features_of(match: Match, seat: int) -> tuple[object, object]:
    """What a network would be told, read from the real state."""
    questions, state = questions_for(match.game), state_of(match)
    questions.ask(state, seat, state.legal(seat))
    for sheet in (questions.views, questions.options):
        hold(sheet.at == sheet.rows * sheet.width)
    return rows_of(questions.views).tolist(), rows_of(questions.options).tolist()


def _dealt_otherwise(match: Match, orders: list[list[str]]) -> Match | None:
    try:
        twin = match.game.start(shuffles_of(match).seed, orders)
        for move in moves_of(match):
            twin.play(*move)
    except KibitzError:
        return None
    went_alike = len(shuffles_of(twin).made) == len(orders) and twin.scores == match.scores
    return twin if went_alike and _counts_told(twin) == _counts_told(match) else None


def _counts_told(match: Match) -> list[object]:
    """Whoever draws until a card fits draws more or fewer from another stock, and all see that."""
    log = state_of(match).log
    return [(entry.public or {}).get("count") for entry in log.entries] if log else []


def _cards_seen(match: Match, seat: int) -> set[str]:
    game, view = match.game, match.view(seat)
    memory = view.to_dict()["memory"]
    known = [game.cards[card] for _place, card in memory["known"]]
    # A card that the seat saw, and that may have been passed on since, is a pool of its own.
    pools = [int(layers[0], 16) for layers, _claims in memory["readings"][0]]
    known += [game.cards[cards.bit_length() - 1] for cards in pools if cards.bit_count() == 1]
    return {*view.hand, *known, *game.open_cards(match.view(None))}


def _all_it_gets(match: Match, seat: int) -> list[object]:
    view = match.view(seat)
    errors = [refusal(match, seat, m) for m in match.game.moves[:54] if m not in view.legal]
    choices = [bot(name, 3).choose(view) for name in RULES_OF_THUMB] if view.legal else []
    return [view.to_dict(), errors, views(view.sample(9)), choices]
