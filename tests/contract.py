"""What must hold for every game. A game's tests inherit it and say how to vary the options."""

import copy
import json
import pickle
import random
from collections import Counter

import pytest
from helpers import LADDER, features_of, random_game, random_move, refusal, views

import kibitz
from kibitz.core.chance import Rng
from kibitz.core.log import Log
from kibitz.core.match import moves_of, shuffles_of
from kibitz.core.memory import cards_of
from kibitz.core.policy import pick, play_matches
from kibitz.core.stack import Stack
from kibitz.core.text import LANGUAGES, Voice

SEEDS = range(12)


def hidden_cards(state):
    """Every card in a hidden place, as the state itself reports them."""
    log = Log(state.players)
    state.brief(log)
    memory = log.memory(state.players)
    unseen = [card for layers, _ in memory.readings[0] for card in cards_of(layers)]
    return Counter(unseen + [card for _, card in memory.known])


@pytest.mark.parametrize("seed", SEEDS)
class Contract:
    name = ""
    choices = {}
    """Values to pick from for options that would otherwise make matches long."""

    def open_cards(self, view):
        """From a spectator's view: every card that is not in a hidden place."""
        raise NotImplementedError

    def pack(self, match):
        return shuffles_of(match).made[0]

    def positions(self, seed, stops=8):
        """One random match, handed out at its start, its end and some moments between."""
        rng = random.Random(seed)
        game = random_game(self.name, rng, **self.choices)
        rehearsal, moves = game.start(seed), []
        while not rehearsal.over:
            moves.append(random_move(rehearsal, rng))
            assert len(moves) < 200_000, "the match does not end"
        chosen = {0, *rng.sample(range(len(moves)), min(stops, len(moves)))}
        match = game.start(seed)
        for index, move in enumerate(moves):
            if index in chosen:
                yield match, rng
            match.play(*move)
        yield match, rng

    def onlookers(self, match, rng):
        return {*match.to_move[:1], rng.randrange(match.game.players), None}

    def test_a_match_ends_and_has_winners_only_then(self, seed):
        for match, _ in self.positions(seed):
            assert match.over == bool(match.winners) == (not match.to_move)
            seats = range(match.game.players)
            assert [seat for seat in seats if match.legal(seat)] == match.to_move
            assert all(len(set(match.legal(s))) == len(match.legal(s)) for s in seats)
        assert match.over

    def test_no_card_is_lost_or_doubled(self, seed):
        for match, rng in self.positions(seed, stops=40):
            view = match.view(None)
            in_the_open = Counter(map(match.game.cards.index, self.open_cards(view.to_dict())))
            for twin in (match, view.sample(rng.randrange(9))):
                assert hidden_cards(twin._state) + in_the_open == Counter(self.pack(match))

    def test_a_refused_move_says_why_and_changes_nothing(self, seed):
        for match, rng in self.positions(seed):
            before = views(match)
            for seat in {*match.to_move, rng.randrange(match.game.players)}:
                for move in [*rng.sample(match.game.moves, 12), "", "nonsense", "\x1b[2J"]:
                    if move not in match.legal(seat):
                        assert refusal(match, seat, move).isprintable()
            assert views(match) == before

    def test_save_and_load_agree_at_any_point(self, seed, tmp_path):
        for match, rng in self.positions(seed, stops=3):
            match.save(tmp_path / "match.json")
            twins = [kibitz.load(tmp_path / "match.json"), pickle.loads(pickle.dumps(match))]
            twins += [copy.deepcopy(match), copy.copy(match)]
            before, future = views(match), rng.random()
            futures = []
            for twin in twins:
                assert views(twin) == before
                assert moves_of(twin) == moves_of(match)
                futures.append(self.played_on(twin, future))
            assert all(later == futures[0] for later in futures)
            assert views(match) == before

    def played_on(self, match, seed, moves=60):
        rng = random.Random(seed)
        while moves and not match.over:
            random_move(match, rng)
            moves -= 1
        return views(match)

    def test_a_samples_view_equals_the_real_one(self, seed):
        for match, rng in self.positions(seed):
            for seat in self.onlookers(match, rng):
                view = match.view(seat)
                sample = view.sample(rng.randrange(1000))
                assert sample.view(seat).to_dict() == view.to_dict()
                assert sample.view(seat) == view
                assert all(sample.legal(mover) for mover in sample.to_move)
                for other in self.onlookers(sample, rng):
                    assert sample.view(other).sample(0).view(other) == sample.view(other)
                self.played_on(sample, seed, moves=20)
                assert views(pickle.loads(pickle.dumps(sample))) == views(sample)

    def test_a_view_survives_json_and_pickle_with_the_same_samples(self, seed):
        for match, rng in self.positions(seed, stops=4):
            for seat in self.onlookers(match, rng):
                view = match.view(seat)
                data = json.loads(json.dumps(view.to_dict()))
                assert data == view.to_dict()
                for twin in (kibitz.View.from_dict(data), pickle.loads(pickle.dumps(view))):
                    assert twin.to_dict() == data
                    assert views(twin.sample(5)) == views(view.sample(5))

    def test_a_view_is_a_snapshot(self, seed):
        kept = []
        for match, rng in self.positions(seed):
            view = match.view(rng.randrange(match.game.players))
            kept.append((view, json.dumps(view.to_dict())))
            for value in view.to_dict().values():
                for part in value if isinstance(value, list) else [value]:
                    if isinstance(part, list | dict):
                        part.clear()
        assert all(json.dumps(view.to_dict()) == text for view, text in kept)

    def test_unseen_cards_change_nothing_that_a_seat_gets(self, seed):
        """Swap two cards in the last shuffle; if the moves still fit, compare who saw neither."""
        for match, rng in self.positions(seed):
            for _ in range(6):
                orders = [[match.game.cards[c] for c in cards] for cards in shuffles_of(match).made]
                order = orders[-1]
                one, other = rng.randrange(len(order)), rng.randrange(len(order))
                order[one], order[other] = order[other], order[one]
                for seat in self.unaware(match, orders, {order[one], order[other]}):
                    twin = self.replayed(match, orders)
                    assert self.all_it_gets(twin, seat) == self.all_it_gets(match, seat)

    def replayed(self, match, orders):
        twin = match.game.start(shuffles_of(match).seed, orders)
        for move in moves_of(match):
            twin.play(*move)
        return twin

    def unaware(self, match, orders, swapped):
        """At most one seat that never held a swapped card, if neither came into the open."""
        try:
            twin = self.replayed(match, orders)
        except kibitz.KibitzError:
            return []
        if len(shuffles_of(twin).made) != len(orders) or twin.scores != match.scores:
            return []
        if swapped & set(self.open_cards(match.view(None).to_dict())) or match.over:
            return []
        seats = [*match.to_move, *range(match.game.players)]
        return [seat for seat in seats if not swapped & self.cards_shown(match, seat)][:1]

    def cards_shown(self, match, seat):
        """Hidden cards that the rules let the seat see."""
        view = match.view(seat)
        return set(view.hand)

    def all_it_gets(self, match, seat):
        view = match.view(seat)
        errors = [refusal(match, seat, m) for m in match.game.moves[:54] if m not in view.legal]
        choices = [kibitz.bot(name, 3).choose(view) for name in LADDER] if view.legal else []
        return view.to_dict(), errors, views(view.sample(9)), choices

    def test_resampling_never_changes_a_policys_choice(self, seed):
        for match, _ in self.positions(seed, stops=25):
            for seat in match.to_move:
                twins = [match, *(match.view(seat).sample(number) for number in range(3))]
                for name in LADDER:
                    policy = match.game.policy(name)
                    picked = {pick(policy, t._state, seat, Stack(), Rng(seed)) for t in twins}
                    assert len(picked) == 1, name
                    assert match.game.moves[picked.pop()] in match.legal(seat)

    def test_resampling_never_changes_a_feature(self, seed):
        for match, _ in self.positions(seed, stops=25):
            for seat in match.to_move if match.game.features else []:
                twins = [match, *(match.view(seat).sample(number) for number in range(3))]
                found = [features_of(twin, seat) for twin in twins]
                assert all(one == found[0] for one in found)

    def test_every_policy_finishes_a_match(self, seed):
        game = random_game(self.name, random.Random(seed), **self.choices)
        for name in LADDER:
            state = game.new_state()
            play_matches(state, game.policy(name), 2, Rng(seed))
            assert state.winners()

    def test_all_can_be_put_into_words(self, seed):
        voice = Voice(list(LANGUAGES)[seed % len(LANGUAGES)])
        for match, rng in self.positions(seed):
            game = match.game
            for seat in self.onlookers(match, rng):
                view = match.view(seat)
                table = game.table(view)
                offered = [a.move for a in table.actions if not a.standing or a.move in view.legal]
                assert sorted(offered) == sorted(view.legal)
                assert len(table.players) == game.players
                texts = [table.heading, table.prompt, *(action.label for action in table.actions)]
                texts += filter(None, map(game.narrate, view.to_dict()["events"]))
                assert all(voice(text) for text in texts)
        assert all(voice(part.title) and any(part.sentences) for part in game.guide())
