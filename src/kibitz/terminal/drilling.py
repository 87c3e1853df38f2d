"""A drill in progress, whose answers go into the learner's progress file."""

import time

from kibitz.base.errors import KibitzError
from kibitz.base.text import Joined, Text
from kibitz.coach import drills
from kibitz.coach.drills import Answer, Task
from kibitz.coach.syllabus import rating_in_words, solved_in_words
from kibitz.core.chance import derive
from kibitz.core.seeds import seed_or_secret
from kibitz.store.files.progress_file import ProgressFile


class Drill:
    """Both `task` and `answer` think for a while. A timed one ends after five minutes."""

    def __init__(
        self, progress_file: ProgressFile, key: str, seed: int | None, is_timed: bool = False
    ) -> None:
        self.progress_file = progress_file
        self.key = key
        self.title = drills.drill_title(progress_file.game, key)
        self._seed = seed_or_secret(seed)
        self._end = time.time() + drills.PRACTICE_SECONDS if is_timed else None
        self._asked = self._solved = self._tried = 0

    def task(self) -> Task:
        """Raises KibitzError if there is none, which says why."""
        self._asked += 1
        if self.progress_file.trouble is None:
            self.progress_file.read()  # Another Kibitz may have written meanwhile.
        progress, now = self.progress_file.progress, time.time()
        if self._end is not None and now >= self._end:
            summary = [drills.PRACTICE_OVER, Joined([self.title, self.tally()], ", ")]
            raise KibitzError(Joined([*summary, rating_in_words(progress)], "\n"))
        seed = derive(self._seed, "position", self._asked)
        if task := drills.next_task(progress, self.key, seed, now):
            return task
        raise KibitzError(drills.none_due(progress, now))

    def answer(self, task: Task, typed: str) -> tuple[Answer, list[Text]]:
        """With what it counts for. Raises IllegalMove, which says why."""
        answer = drills.answer_to(task, typed)
        solved, remarks = self.progress_file.change(
            lambda progress: drills.noted(progress, self.key, task, answer, time.time())
        )
        if solved is not None:
            self._solved, self._tried = self._solved + solved, self._tried + 1
        return answer, remarks

    def tally(self) -> Text | None:
        return solved_in_words(self._solved, self._tried) if self._tried else None
