"""The levels as menus offer them, and how other bots compare with them."""

from functools import lru_cache

from kibitz.base.text import Text, _
from kibitz.bots.ladder import LEVELS
from kibitz.core.game import Game
from kibitz.matches.bot_ratings import bot_rating, bot_ratings

USUAL_LEVEL = "level4"
"""What a menu offers a newcomer."""
ENDS = _("Level 1 is for a small child, and level 8 is the strongest.")


def level_number(level: str) -> int:
    return list(LEVELS).index(level) + 1


@lru_cache(64)
def level_marks(game: Game) -> dict[str, int]:
    return {level: bot_rating(level, game) or 0 for level in LEVELS}


def nearest_level(rating: float, marks: dict[str, int]) -> str:
    """Of two that are as near, the higher."""
    return min(reversed(marks), key=lambda level: abs(marks[level] - rating))


def levels_alike(game: Game) -> dict[str, str]:
    """For each built-in bot, the level with the nearest mark. A level has itself."""
    marks = level_marks(game)
    return {
        bot: bot if bot in LEVELS else nearest_level(rating, marks)
        for bot, rating in bot_ratings(game).items()
    }


def bot_titles(game: Game) -> dict[str, Text]:
    """For menus. A bot that is no level keeps its name."""
    return {
        bot: _("{bot} (~level {number})", bot=bot, number=level_number(level))
        for bot, level in levels_alike(game).items()
    } | LEVELS
