"""What the owner's link allows: the same as `kibitz people`. Only its code proves the owner."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request

from kibitz.base.text import _
from kibitz.server import people_upkeep
from kibitz.server.people import People
from kibitz.server.routes.people import Code, Name, new_link
from kibitz.server.routes.requests import services_of
from kibitz.server.routes.routing import Router
from kibitz.table.refusals import Refusal

Id = Annotated[str, Meta(pattern="^[0-9a-f]{1,32}$")]

router = Router("/api/owner")


class Owner(Struct):
    code: Code


class About(Owner):
    person: Id


class Renaming(About):
    name: Name


class Merging(About):
    into: Id


@router.post("/people")
async def everybody(request: Request, body: Owner) -> object:
    people = await _people_for(request, body)
    return {"people": await people.upkeep(people_upkeep.listing)}


@router.post("/rename")
async def rename(request: Request, body: Renaming) -> object:
    people = await _people_for(request, body)
    await people.rename(await people.find(body.person), body.name)
    return {}


@router.post("/merge")
async def merge(request: Request, body: Merging) -> object:
    people = await _people_for(request, body)
    await people.merge(await people.find(body.into), await people.find(body.person))
    return {}


@router.post("/remove")
async def remove(request: Request, body: About) -> object:
    people = await _people_for(request, body)
    await services_of(request).forget(await people.find(body.person))
    return {}


@router.post("/link")
async def link(request: Request, body: About) -> object:
    people = await _people_for(request, body)
    profile = await people.find(body.person)
    return await new_link(request, profile, people_upkeep.OWNERS_LINK_SECONDS)


async def _people_for(request: Request, asker: Owner) -> People:
    people = services_of(request).people
    if not await people.is_owner(asker.code):
        reason = _("This owner's link no longer works. Get a new one with: kibitz people owner")
        raise Refusal("bad_code", reason)
    return people
