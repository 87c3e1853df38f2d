"""The level that suits a device's person. Their progress comes with each call."""

from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice
from kibitz.coach.suitable_level import Suitable, result_of
from kibitz.core.registry import make_game
from kibitz.page.learning import kept, read_progress
from kibitz.page.questions import Learners, Reader
from kibitz.page.reviewing import PastMatch
from kibitz.page.screen import Json


def suitable(asked: Learners, reader: Reader) -> Json:
    """By game. One whose rules or progress cannot be read is left out."""
    found = {}
    for learner in asked.games:
        try:
            progress = read_progress(make_game(learner.game, learner.rules), learner.progress)
        except KibitzError:
            continue
        found[learner.game] = _said(progress.suitable_level(""), reader.voice([]))
    return found


def after_match(past: PastMatch, progress_text: str | None, reader: Reader) -> Json:
    """The progress with this match's result, and another level if one is to be proposed."""
    match = past.match()
    if past.who is None or (result := result_of(match)) is None:
        return {}
    progress = read_progress(match.game, progress_text)
    result.player = ""  # This progress is one person's, whatever they call themselves.
    proposal = progress.note_result(result)
    return {"proposal": _said(proposal, reader.voice([])), "progress": kept(progress, reader)}


def _said(one: Suitable | None, voice: Voice) -> Json | None:
    return {"level": one.level, "text": voice(one.text), "offer": voice(one.offer)} if one else None
