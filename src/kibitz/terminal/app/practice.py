"""Opens a lesson or a drill, for the course and for reviews."""

from kibitz.coach import syllabus
from kibitz.coach.lessons import lesson_named
from kibitz.core.game import Game
from kibitz.store.files.progress_file import ProgressFile
from kibitz.terminal.app.drill import DrillScreen
from kibitz.terminal.app.lesson import LessonScreen
from kibitz.terminal.app.widgets import KibitzScreen
from kibitz.terminal.drilling import Drill


def practice_screen(
    game: Game,
    kind: str,
    key: str,
    seed: int | None = None,
    progress_file: ProgressFile | None = None,
) -> KibitzScreen:
    """What an offer of that kind and key opens."""
    progress_file = progress_file or ProgressFile(game)
    if kind == syllabus.LESSON:
        return LessonScreen(progress_file, lesson_named(game, key))
    return DrillScreen(Drill(progress_file, key, seed, kind == syllabus.PRACTICE))
