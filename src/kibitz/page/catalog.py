"""What the page asks before and beside a game: the games, their rules, and its own texts."""

import json
import re
from functools import cache

from msgspec import Struct

from kibitz.base.errors import KibitzError, RulesError
from kibitz.base.files import text_of
from kibitz.base.text import Joined, Voice, _, catalogue
from kibitz.bots.ladder import LEVELS
from kibitz.core.claims import Sentence
from kibitz.core.game import Game
from kibitz.core.house_rules import (
    form_groups,
    is_usual,
    preset_of,
    unusual_options,
    unusual_rules,
    value_in_words,
)
from kibitz.core.options import Number, Subset
from kibitz.core.registry import game_class, game_names, make_game, named_presets
from kibitz.core.rules_file import (
    MOST_KIB,
    file_name,
    rules_in_link,
    rules_in_text,
    rules_link,
    rules_text,
)
from kibitz.matches.levels import ENDS, USUAL_LEVEL, bot_titles, levels_alike
from kibitz.page.files import page_files
from kibitz.page.screen import Json, Writer

_STRING = r'("(?:[^"\\]|\\.)*")'
_MESSAGE = re.compile(rf"\b_\(\s*{_STRING}|\b_n\(\s*{_STRING},\s*{_STRING}")
_UNQUOTED_WORD = re.compile(r"""(?<![\w"'])\w+""")
_PLURAL_EXAMPLES = {"one": 1, "few": 2, "other": 5}


class RulesQuestion(Struct):
    """Rules to settle, and at most one change that moves several options at once."""

    game: str
    rules: Json = {}
    players: int | None = None
    length: int | None = None


class RulesToShare(Struct):
    game: str
    rules: Json = {}
    name: str = ""


class RulesToOpen(Struct):
    """A rule file's bytes, in Base64, or else a link."""

    file: bytes | None = None
    link: str = ""


def games(voice: Voice) -> Json:
    """The games, and the bots that menus offer."""
    listed = [game_class(name)() for name in game_names()]
    return {
        "games": [
            {
                "name": game.name,
                "title": voice(game.title),
                "editions": [
                    [game.name, voice(game.title)],
                    *([name, voice(title)] for name, title in named_presets(type(game)).items()),
                ],
                "summary": voice(game.summary),
                "players": game.players,
                "fewest": game.table_sizes()[0],
                "most": game.table_sizes()[-1],
                "positions": game.position_entry() is not None,
                "pad": game.score_pad() is not None,
                "usual_level": USUAL_LEVEL,
                "levels_alike": levels_alike(game),
                "showcase": [game.face(card, voice)._asdict() for card in game.showcase],
            }
            for game in listed
        ],
        "levels": {name: voice(level) for name, level in LEVELS.items()},
        "levels_note": voice(ENDS),
    }


def rules(asked: RulesQuestion, voice: Voice) -> Json:
    """Every option's value, a form for them, and how to play under them."""
    kind, voice = game_class(asked.game), Voice(voice.language, (), voice.suits, draws_cards=True)
    try:
        game = kind(asked.rules)
        if asked.players is not None:
            game = game.resized(asked.players)
        if asked.length in range(len(game.lengths())):
            game = kind(game.rules | game.lengths()[asked.length or 0].values)
    except RulesError as error:
        raise RulesError(_with_labels(voice(error.reason), kind, voice)) from error
    writer = Writer(game, voice)
    return {
        "game": game.name,
        "rules": game.rules,
        "title": voice(game.full_title()),
        "presets": {name: voice(preset.title) for name, preset in game.presets.items()},
        "lengths": [voice(length.title) for length in game.lengths()],
        "length": game.length(),
        "options": _fields(game, voice),
        "groups": [[voice(title), names] for title, names in form_groups(game)],
        "bots": {bot: voice(title) for bot, title in bot_titles(game).items()},
        "usual": is_usual(game),
        "unusual": [[voice(rule), voice(help or "")] for rule, help in unusual_rules(game)],
        "unusual_options": [option.name for option in unusual_options(game)],
        "guide": [
            [voice(part.title), writer.prose(Joined(part.sentences))] for part in game.guide()
        ],
        "faces": writer.faces(),
    }


def shared(asked: RulesToShare, address: str) -> Json:
    """As a link to the page at `address`, and as a rule file."""
    game = make_game(asked.game, asked.rules)
    return {
        "url": f"{address}/{rules_link(game, asked.name)}",
        "file": rules_text(game, asked.name),
        "file_name": file_name(game, asked.name),
    }


def opened(asked: RulesToOpen) -> Json:
    """What a file or a link holds. Nothing is kept."""
    try:
        if asked.file is None:
            named = rules_in_link(asked.link)
        else:
            named = rules_in_text(text_of(asked.file, MOST_KIB))
    except KibitzError as error:
        raise RulesError(error.reason) from None
    game = make_game(named.game, named.rules)
    link = rules_link(game, named.name)
    return {"game": game.name, "rules": game.rules, "name": named.name, "link": link}


def _with_labels(reason: str, kind: type[Game], voice: Voice) -> str:
    """A refusal names options as `--set` does, but the form shows only their labels."""
    labels = {option.name: voice(_("“{label}”", label=option.label)) for option in kind.options}
    return _UNQUOTED_WORD.sub(lambda word: labels.get(word[0], word[0]), reason)


def _fields(game: Game, voice: Voice) -> list[Json]:
    rules, usual = game.rules, preset_of(game)
    return [
        {
            "name": option.name,
            "label": voice(option.label),
            "help": voice(option.help),
            "value": option.spell(rules[option.name]),
            "shown": voice(value_in_words(game, option, rules[option.name])),
            "changed": rules[option.name] != usual.rules[option.name],
            "usual": option.spell(usual.rules[option.name]),
            "usual_shown": voice(value_in_words(usual, option, usual.rules[option.name])),
            "parts": [
                [name, voice(Sentence(label))]
                for name, label in (option.values if isinstance(option, Subset) else {}).items()
            ],
            "numeric": isinstance(option, Number) and option.low >= 0,
            "choices": [
                [option.spell(v), voice(t)] for v, t in (game.choices(option) or {}).items()
            ],
        }
        for option in game.options
        if option.name != "players"
    ]


@cache
def texts(language: str) -> Json:
    """The page's own messages, from the catalogues that every screen uses."""
    scripts = (f.content.decode() for path, f in page_files().items() if path.endswith(".js"))
    return texts_in("".join(scripts), language)


def texts_in(source: str, language: str) -> Json:
    """The messages of some JavaScript."""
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
