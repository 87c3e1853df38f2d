"""The calls that anybody may make: the games, their rules, and the page's own texts."""

import asyncio

from msgspec import Struct
from starlette.requests import Request

from kibitz.base.text import Voice
from kibitz.page import catalog, position_entry
from kibitz.page.screen import Json
from kibitz.server.routes.requests import Look, language_asked, services_of
from kibitz.server.routes.routing import Router

router = Router("/api", compressed=True)


class Language(Struct):
    language: str = "en"


@router.get("/games")
async def games(request: Request, query: Look) -> Json:
    """The games, the bots that menus offer, and how long a chat message may be."""
    listed = catalog.games(Voice(language_asked(request), suits=query.suits))
    return listed | {"chat_letters": services_of(request).limits.chat_letters}


@router.post("/rules")
async def rules(request: Request, body: catalog.RulesQuestion, query: Look) -> Json:
    """Every option's value, a form for them, and how to play under them."""
    return catalog.rules(body, Voice(language_asked(request), suits=query.suits))


@router.post("/rules/share")
async def share_rules(request: Request, body: catalog.RulesToShare) -> Json:
    """These rules as a link and as a rule file."""
    return catalog.shared(body, services_of(request).address.url(request))


@router.post("/rules/open")
async def open_rules(request: Request, body: catalog.RulesToOpen) -> Json:
    """What a rule file or a link holds. Nothing is kept."""
    return await asyncio.to_thread(catalog.opened, body)


@router.post("/position")
async def position(request: Request, body: position_entry.Answered, query: Look) -> Json:
    """What to ask about a position from real cards, and why it cannot be, if so."""
    voice = Voice(language_asked(request), suits=query.suits, draws_cards=True)
    return await asyncio.to_thread(position_entry.questions, body, voice)


@router.get("/texts")
async def texts(request: Request, query: Language) -> Json:
    """The page's own messages, from the catalogues that every screen uses."""
    return catalog.texts(language_asked(request))
