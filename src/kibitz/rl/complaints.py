"""What both kinds of environment refuse."""

from collections.abc import Mapping
from operator import index
from typing import Any, NoReturn

from kibitz.base.errors import IllegalMove, KibitzError, RulesError
from kibitz.base.text import Text, _, quoted
from kibitz.core.game import Game
from kibitz.core.registry import make_game


def settled_game(game: Game | str, rules: Mapping[str, object]) -> Game:
    if not isinstance(game, Game):
        return make_game(game, rules)
    if rules:
        raise RulesError(_("A Game has its rules already. Give further ones to kibitz.game."))
    return game


def action_number(action: Any, actions: int) -> int:
    try:
        number = index(action)
    except TypeError:
        number = -1
    if not 0 <= number < actions:
        raise IllegalMove(
            _(
                "An action must be a whole number from 0 to {last}, not {value}.",
                last=actions - 1,
                value=quoted(action),
            )
        )
    return number


def bad_render_mode(mode: object) -> Text:
    return _('render_mode must be "ansi" or None, not {value}.', value=quoted(mode))


def not_reset() -> NoReturn:
    raise KibitzError(_("No match is dealt yet. Call reset() first."))
