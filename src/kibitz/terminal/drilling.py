"""A drill in progress, whose answers go into the learner's progress file."""

from kibitz.base.errors import KibitzError
from kibitz.base.text import Text, _
from kibitz.coach.drills import drill_titles
from kibitz.coach.syllabus import Answer, answer_to, noted, position_for, solved_in_words
from kibitz.core.chance import derive
from kibitz.core.seeds import seed_or_secret
from kibitz.core.view import View
from kibitz.store.files.progress_file import ProgressFile


class Drill:
    """Both `position` and `answer` think for a while."""

    def __init__(self, progress_file: ProgressFile, key: str, seed: int | None) -> None:
        self.progress_file = progress_file
        self.key = key
        self.title = drill_titles(progress_file.game)[key]
        self._seed = seed_or_secret(seed)
        self._asked = self._solved = self._tried = 0

    def position(self) -> View:
        """Raises KibitzError if there is none."""
        self._asked += 1
        if self.progress_file.trouble is None:
            self.progress_file.read()  # Another Kibitz may have written meanwhile.
        seed = derive(self._seed, "position", self._asked)
        if view := position_for(self.progress_file.progress, self.key, seed):
            return view
        raise KibitzError(_("No mistake waits to be mended. Reviews of your matches bring more."))

    def answer(self, view: View, typed: str) -> Answer:
        """Raises IllegalMove, which says why."""
        answer = answer_to(view, typed)
        self._solved, self._tried = self._solved + answer.verdict.is_sound, self._tried + 1
        return self.progress_file.change(lambda progress: noted(progress, self.key, view, answer))

    def tally(self) -> Text | None:
        return solved_in_words(self._solved, self._tried) if self._tried else None
