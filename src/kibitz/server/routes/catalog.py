"""What the page asks before and beside a game: the games, their rules, and its own texts."""

import json
import re
from functools import cache
from typing import Any

from msgspec import Struct
from starlette.requests import Request

from kibitz.base.errors import RulesError
from kibitz.base.language import language_of
from kibitz.base.text import Joined, Voice, _, catalogue
from kibitz.bots.ladder import LEVELS
from kibitz.core.game import Game
from kibitz.core.options import Number
from kibitz.core.registry import game_class, game_names
from kibitz.server.routes.requests import Look, services_of
from kibitz.server.routes.routing import Router
from kibitz.server.routes.site import page_files

Json = dict[str, Any]

router = Router("/api")

_STRING = r'("(?:[^"\\]|\\.)*")'
_MESSAGE = re.compile(rf"\b_\(\s*{_STRING}|\b_n\(\s*{_STRING},\s*{_STRING}")
_UNQUOTED_WORD = re.compile(r"""(?<![\w"'])\w+""")
_PLURAL_EXAMPLES = {"one": 1, "few": 2, "other": 5}


class Language(Struct):
    language: str = "en"


class RulesQuestion(Struct):
    """Rules to settle, and at most one change that moves several options at once."""

    game: str
    rules: Json = {}
    players: int | None = None
    length: int | None = None


def _voice(look: Look) -> Voice:
    return Voice(language_of(look.language) or "en", suits=look.suits)


@router.get("/games")
async def games(request: Request, query: Look) -> Json:
    """The games, the bots that menus offer, and how long a chat message may be."""
    voice = _voice(query)
    listed = [game_class(name)() for name in game_names()]
    return {
        "games": [
            {
                "name": game.name,
                "title": voice(game.title),
                "summary": voice(game.summary),
                "players": game.players,
                "fewest": game.table_sizes()[0],
                "most": game.table_sizes()[-1],
                "showcase": [game.face(card, voice)._asdict() for card in game.showcase],
            }
            for game in listed
        ],
        "levels": {name: voice(level) for name, level in LEVELS.items()},
        "chat_letters": services_of(request).limits.chat_letters,
    }


@router.post("/rules")
async def rules(request: Request, body: RulesQuestion, query: Look) -> Json:
    """Every option's value, a form for them, and how to play under them."""
    voice, kind = _voice(query), game_class(body.game)
    try:
        game = kind(body.rules)
        if body.players is not None:
            game = game.resized(body.players)
        if body.length in range(len(game.lengths())):
            game = kind(game.rules | game.lengths()[body.length or 0].values)
    except RulesError as error:
        raise RulesError(_with_labels(voice(error.reason), kind, voice)) from error
    return {
        "game": game.name,
        "rules": game.rules,
        "title": voice(game.full_title()),
        "presets": {name: voice(preset.title) for name, preset in game.presets.items()},
        "lengths": [voice(length.title) for length in game.lengths()],
        "length": game.length(),
        "options": _fields(game, voice),
        "guide": [[voice(part.title), voice(Joined(part.sentences))] for part in game.guide()],
    }


@router.get("/texts")
async def texts(request: Request, query: Language) -> Json:
    """The page's own messages, from the catalogues that every screen uses."""
    return _page_texts(language_of(query.language) or "en")


def _with_labels(reason: str, kind: type[Game], voice: Voice) -> str:
    """A refusal names options as `--set` does, but the form shows only their labels."""
    labels = {option.name: voice(_("“{label}”", label=option.label)) for option in kind.options}
    return _UNQUOTED_WORD.sub(lambda word: labels.get(word[0], word[0]), reason)


def _fields(game: Game, voice: Voice) -> list[Json]:
    rules, changed = game.rules, game.house_rules()
    return [
        {
            "name": option.name,
            "label": voice(option.label),
            "help": voice(option.help),
            "value": option.spell(rules[option.name]),
            "changed": option.name in changed,
            "numeric": isinstance(option, Number) and option.low >= 0,
            "choices": [[option.spell(v), voice(t)] for v, t in (option.choices() or {}).items()],
        }
        for option in game.options
        if option.name != "players"
    ]


@cache
def _page_texts(language: str) -> Json:
    source = "".join(f.content.decode() for path, f in page_files().items() if path.endswith(".js"))
    known, found = catalogue(language), {}
    for literals in _MESSAGE.findall(source):
        english, *plural = (json.loads(literal) for literal in literals if literal)
        forms = _PLURAL_EXAMPLES.items()
        found[english] = (
            {form: known.ngettext(english, plural[0], n) for form, n in forms}
            if plural
            else known.gettext(english)
        )
    return found
