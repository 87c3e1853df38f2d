"""The page that `kibitz serve --open` shows: a QR code that leads phones to this server."""

import sys
from html import escape
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response

from kibitz.base.hosts import is_local
from kibitz.base.text import Voice, _
from kibitz.page.files import current_edition
from kibitz.server.routes.qr_codes import qr_picture
from kibitz.server.routes.requests import language_asked, services_of
from kibitz.server.routes.routing import FRESH, Router

router = Router()

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self'; frame-ancestors 'none'"
_STYLE = """
body { max-width: 36rem; margin: auto; padding: 0 1rem 1rem; text-align: center;
  font: 1.1rem/1.35 "Segoe UI", system-ui, sans-serif; background: #14472f; color: #fff }
h1 { margin: .5em 0 0 }
svg { display: block; width: min(100%, 42vh); margin: auto; border-radius: .75rem }
strong { overflow-wrap: anywhere }
a { display: inline-block; padding: .7em 1.2em; border-radius: .5em; font-weight: 600;
  background: #ffd35c; color: #2b2100; text-decoration: none }
summary { padding: .6em; cursor: pointer }
ul { margin: 0; text-align: left }
"""


@router.get("/welcome")
async def welcome(request: Request) -> Response:
    voice, url = Voice(language_asked(request)), services_of(request).address.url(request) + "/"

    def element(tag: str, text: object, attributes: str = "") -> str:
        return f"<{tag}{attributes}>{escape(voice(text))}</{tag}>"

    play = "<p>" + element("a", _("Play on this computer"), ' href="./"') + "</p>"
    if is_local(urlsplit(url).hostname or ""):
        alone = _(
            "Only this computer can join. For phones, connect it to your network, "
            "and start Kibitz again with a double-click or with: kibitz serve --lan"
        )
        body = element("p", alone) + play
    else:
        scan = _(
            "Scan this with a phone, pick a game and tap “{button}”. "
            "The table then shows the code for everyone else.",
            button=_("Play with friends"),
        )
        body = (
            f"{element('p', scan)}{await qr_picture(url)}<p>{element('strong', url)}</p>{play}"
            f"<details>{element('summary', _('A phone cannot open it?'))}"
            f"<ul>{''.join(element('li', advice) for advice in _remedies())}</ul></details>"
        )
    page = (
        f'<!doctype html><html lang="{voice.language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="static/{current_edition()}/icon.svg">'
        f"<title>Kibitz</title><style>{_STYLE}</style><h1>Kibitz</h1>{body}</html>"
    )
    return Response(page, 200, FRESH | {"Content-Security-Policy": _POLICY}, "text/html")


def _remedies() -> list[object]:
    same_network = _("Put the phone on the same Wi-Fi as this computer, not on a guest network.")
    if sys.platform == "win32":
        return [
            same_network,
            _("In the network settings of Windows, make your home network a private one."),
            _(
                "If you said no to the firewall's question, search the Start menu for “Allow an "
                "app through Windows Firewall”, and tick Python for private networks."
            ),
        ]
    return [same_network, _("Let Kibitz through this computer's firewall.")]
