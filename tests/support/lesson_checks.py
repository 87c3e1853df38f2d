"""What every lesson must keep, under whichever rules it is offered."""

from kibitz.base.text import LANGUAGES, Voice
from kibitz.coach.judge import Judgement
from kibitz.coach.lessons import LessonTable, moves_in
from kibitz.coach.trials import FIRST_DEALS, Trials, more_than
from kibitz.core.prose import pieces

LONGEST_IDEA, LONGEST_REMARK = 250, 160
STANDARD_ERRORS, MOST_DEALS = 3, 3000


def check_steps(game, lesson, shape):
    """It explains every wrong move and goes on after the right one.

    Its rules are the game's, but for the options in `shape`.
    """
    table = LessonTable(type(game), lesson)
    own = table.match.game.rules
    assert {name for name in game.rules if own[name] != game.rules[name]} <= set(shape)
    assert 1 <= len(lesson.steps) <= 4
    for done, step in enumerate(lesson.steps):
        view, right = table.view(), moves_in(step.right)
        assert view == LessonTable(type(game), lesson, done).view()
        assert len(right) == 1 or step is lesson.steps[-1]
        listed = [(move, text) for moves, text in step.wrong.items() for move in moves_in(moves)]
        explanations = dict(listed)
        assert len(explanations) == len(listed), "a move is explained twice"
        assert explanations.keys() - {"*"} <= set(view.legal) - set(right)
        for move in view.legal:
            if move not in right:
                assert table.answer(move) == (False, explanations.get(move) or explanations["*"])
                assert (table.step, table.view()) == (step, view)
        for move in right[1:]:
            assert LessonTable(type(game), lesson, done).answer(move) == (True, step.why)
        assert table.answer(right[0]) == (True, step.why)
    assert table.step is None


def check_words(game, lesson):
    """It is short, and names the same cards in every language."""

    def cards_in(text, voice):
        return {piece for kind, piece in pieces(text, voice, game.card_names) if kind == "card"}

    remarks = [
        text for step in lesson.steps for text in (step.task, step.why, *step.wrong.values())
    ]
    for voice in map(Voice, LANGUAGES):
        assert len(voice(lesson.idea)) <= LONGEST_IDEA
        assert [text for text in remarks if len(voice(text)) > LONGEST_REMARK] == []
        for text in (lesson.title, lesson.idea, *remarks):
            assert cards_in(text, voice) == cards_in(text, Voice()), voice(text)


def check_tactics(game, lesson):
    """The coach passes each move that it calls the best, and every other proves worse."""
    for done, step in enumerate(lesson.steps):
        if step.by_rule:
            continue
        view, right = LessonTable(type(game), lesson, done).view(), moves_in(step.right)
        judgement, trials = Judgement(view), Trials(view, seed=1)
        assert [move for move in right if not judgement.verdict(move).is_sound] == []
        for move in view.legal:
            deals = FIRST_DEALS
            while move not in right:
                gap = trials.loss(right[0], move, deals)
                if gap.size > STANDARD_ERRORS * gap.error:
                    break
                assert deals < MOST_DEALS, (lesson.key, done, move, gap)
                deals = more_than(deals)
