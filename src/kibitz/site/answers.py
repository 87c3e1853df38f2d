"""What the home page asks first. The build writes it down, so that it shows before the engine."""

from pathlib import Path
from typing import get_args

import msgspec

from kibitz.base.text import LANGUAGES, Voice, _
from kibitz.page import catalog
from kibitz.page.screen import Json
from kibitz.site.host import LIMITS
from kibitz.table.commands import Suits

WEB = Path(__file__).parent / "web"

_WAIT = _("One moment…")
_INTERRUPTED = _("That did not go through. Try again.")
_OWN_MATCHES = _("These are the matches of this device.")
_FORGOTTEN = _("Kibitz has forgotten you.")
# The page's texts that speak of a server or of other devices, and what the site says instead.
REWORDED = {
    "Connecting…": _WAIT,
    "No connection. Trying again…": _WAIT,
    "The server cannot be reached.": _INTERRUPTED,
    "The server takes too long to answer.": _INTERRUPTED,
    "The connection broke, so that may not have arrived.": _INTERRUPTED,
    "The scoreboard is open: everybody sees all matches.": _OWN_MATCHES,
    "A column counts in the statistics of whoever claims it on their own device.": _(
        "Your column counts in your statistics."
    ),
    "You and your devices": _("You and your data"),
    "Your tables, statistics, house rules and progress follow you to each of your devices.": _(
        "Your tables, statistics, house rules and progress are kept in this browser alone."
    ),
    "Forget you, with your statistics, house rules and progress, on all your devices? "
    "This cannot be undone.": _(
        "Forget you, with your statistics, house rules and progress? This cannot be undone."
    ),
    "This server has forgotten you.": _FORGOTTEN,
    "This device has been signed out, and keeps none of your things. To get them back, open a "
    "link from another of your devices, or from whoever runs this server.": _FORGOTTEN,
}


def first_answers() -> dict[str, bytes]:
    """By the names under which `web/main.js` looks for them."""
    answers = {}
    for language in LANGUAGES:
        answers[f"texts-{language}.json"] = _texts(language)
        for suits in get_args(Suits):
            games = catalog.games(Voice(language, suits=suits))
            name = "-".join(filter(None, ["games", language, suits]))
            answers[f"{name}.json"] = games | {"chat_letters": LIMITS.chat_letters}
    return {name: msgspec.json.encode(answer) for name, answer in answers.items()}


def _texts(language: str) -> Json:
    own = "".join(path.read_text(encoding="utf-8") for path in sorted(WEB.glob("*.js")))
    reworded = {english: Voice(language)(text) for english, text in REWORDED.items()}
    return catalog.texts(language) | catalog.texts_in(own, language) | reworded
