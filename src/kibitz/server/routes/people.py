"""The calls by which a device becomes, and looks after, a lasting person."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request

from kibitz.matches.names import tidy
from kibitz.server.routes.requests import services_of
from kibitz.server.routes.routing import Router

PREFIX = "/api/people"

router = Router(PREFIX)


class NewPerson(Struct):
    name: Annotated[str, Meta(max_length=24)] = ""


@router.post("/new")
async def new(request: Request, body: NewPerson) -> object:
    profile, secret = await services_of(request).people.create(tidy(body.name), "")
    return {"id": profile.id, "name": profile.name, "device": secret}
