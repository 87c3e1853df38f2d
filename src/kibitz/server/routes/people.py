"""The calls by which a device becomes, and looks after, a lasting person."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request

from kibitz.matches.names import LONGEST_NAME, tidy
from kibitz.matches.stamps import iso_time
from kibitz.server import people_upkeep
from kibitz.server.device_label import device_label
from kibitz.server.net.connection import Connection
from kibitz.server.routes.qr_codes import qr_picture
from kibitz.server.routes.requests import DEVICE_HEADER, address_of, asking_person, services_of
from kibitz.server.routes.routing import Router
from kibitz.server.routes.tables import COST_OF_LISTED_TABLE, one_table
from kibitz.server.tables.open_tables import unless_gone
from kibitz.stats import people as counted
from kibitz.store.sql.profile_items import Item
from kibitz.store.sql.profiles import Profile, unknown_device
from kibitz.table.state import hashed

PREFIX = "/api/people"
TABLES_LISTED, MOST_TABLES = 32, 64
"""Unfinished tables are listed beyond the first figure, as nothing else leads back to them."""

Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Code = Annotated[str, Meta(max_length=100)]
Key = Annotated[str, Meta(pattern=r"^[^\x00]{1,120}$")]
Version = Annotated[int, Meta(ge=-1, lt=2**31)]
Secret = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{32,64}\Z")]
"""A device that draws its own secret can repeat a call whose answer was lost."""

router = Router(PREFIX)


class NewPerson(Struct):
    name: Name = ""
    device: Secret | None = None


class ChangedItem(Struct):
    key: Key
    value: str
    version: Version = 0
    """The one that the device went on from: 0 for none, and -1 for one that is out of date."""
    drills: dict[str, tuple[int, int]] = {}
    """The counts of that version."""


class Sync(Struct):
    id: Code | None = None
    """The person whose versions the device knows."""
    known: Annotated[dict[Key, Version], Meta(max_length=200)] = {}
    changed: ChangedItem | None = None
    name: Name | None = None


class Pass(Struct):
    table: Code
    token: Code | None = None
    host: Code | None = None
    others: Annotated[list[Code], Meta(max_length=32)] = []
    """The tokens of the further seats that the device holds there."""


class OldThings(Struct):
    passes: Annotated[list[Pass], Meta(max_length=40)] = []
    tokens: Annotated[list[Code], Meta(max_length=2000)] = []


class NewLink(Struct):
    lasting: bool = False


class Link(Struct):
    code: Code


class NewDevice(Link):
    device: Secret


class WhichDevice(Struct):
    id: Annotated[str, Meta(pattern="^[0-9a-f]{1,32}$")]


@router.post("/new")
async def new(request: Request, body: NewPerson) -> object:
    people = services_of(request).people
    people.admit(address_of(request))
    profile, secret = await people.create(tidy(body.name), _label(request), body.device)
    return {**_told(profile), "device": secret}


@router.post("/sync")
async def sync(request: Request, body: Sync) -> object:
    """Takes a new name and one changed item, and gives the items that the device lacks."""
    people, profile = services_of(request).people, await asking_person(request)
    if body.id and body.id not in profile.ids:  # It comes from another database.
        raise unknown_device()
    if body.name is not None and tidy(body.name) != profile.name:
        profile = await people.rename(profile, body.name)
    known, refused = dict(body.known), False
    if changed := body.changed:
        sent = Item(changed.version, changed.value)
        refused = not await people.keep_item(profile, changed.key, sent, changed.drills)
        known.pop(changed.key, None)
    items = {key: item._asdict() for key, item in (await people.items(profile, known)).items()}
    return {**_told(profile), "items": items, "refused": refused}


@router.post("/adopt")
async def adopt(request: Request, body: OldThings) -> object:
    """Makes what these tokens prove the asker's, and ends them."""
    services, profile = services_of(request), await asking_person(request)
    own = [hashed(token) for token in body.tokens]
    shared = {hashed(token) for held in body.passes for token in held.others}
    # First while the tables still say whose token had which seat.
    await services.people.upkeep(counted.adopt, profile, own, profile.name, shared)
    for held in body.passes:
        await Connection.of(request.scope).wait_turn(COST_OF_LISTED_TABLE)
        await services.tables.adopt(profile, held.table, held.token, held.host)
        for token in held.others:
            await services.tables.adopt(profile, held.table, token, None)
    # And again for a match that has ended meanwhile.
    await services.people.upkeep(counted.adopt, profile, own, profile.name, shared)
    return {}


@router.get("/tables")
async def own_tables(request: Request) -> object:
    """Where the asker sits, waits or hosts, the latest first."""
    services, profile, tables = services_of(request), await asking_person(request), []
    for table_id in (await services.people.table_ids(profile, TABLES_LISTED))[:MOST_TABLES]:
        await Connection.of(request.scope).wait_turn(COST_OF_LISTED_TABLE)
        with unless_gone():
            served = await services.tables.get(table_id)
            if await served.read(lambda table: table.state.has_place_for(profile.keys)):
                tables.append(await one_table(request, table_id))
    return {"tables": tables}


@router.get("/devices")
async def devices(request: Request) -> object:
    found, lasting = await services_of(request).people.devices(await asking_person(request))
    own = hashed(request.headers[DEVICE_HEADER])
    listed = [
        {
            "id": one.id,
            "label": one.label,
            "added": iso_time(one.added),
            "own": one.secret_hash == own,
        }
        for one in found
    ]
    return {"devices": listed, "lasting_link": lasting and iso_time(lasting)}


@router.post("/end_device")
async def end_device(request: Request, body: WhichDevice) -> object:
    await services_of(request).people.end_device(await asking_person(request), body.id)
    return {}


@router.post("/sign_out")
async def sign_out(request: Request) -> object:
    """Ends the asking device. It is not lost, so the links go on working."""
    await asking_person(request)
    await services_of(request).people.sign_out(request.headers[DEVICE_HEADER])
    return {}


@router.post("/link")
async def link(request: Request, body: NewLink) -> object:
    seconds = None if body.lasting else services_of(request).limits.transfer_seconds
    return await new_link(request, await asking_person(request), seconds)


@router.post("/whose_link")
async def whose_link(request: Request, body: Link) -> object:
    return _told(await services_of(request).people.linked_by(body.code))


@router.post("/add_device")
async def add_device(request: Request, body: NewDevice) -> object:
    """If the asking device is somebody's already, that ends."""
    people, before = services_of(request).people, request.headers.get(DEVICE_HEADER, "")
    people.admit(address_of(request))
    return _told(await people.add_device(body.code, _label(request), body.device, before))


@router.post("/merge")
async def merge(request: Request, body: Link) -> object:
    """The asker becomes part of the link's person, having proved both."""
    people, gone = services_of(request).people, await asking_person(request)
    return _told(await people.merge(await people.linked_by(body.code), gone, body.code))


@router.post("/forget")
async def forget(request: Request) -> object:
    await services_of(request).forget(await asking_person(request))
    return {}


async def new_link(request: Request, profile: Profile, seconds: float | None) -> object:
    services = services_of(request)
    address = services.address.url(request)
    url = await services.people.upkeep(people_upkeep.person_link, address, profile, seconds)
    return {"url": url, "qr": await qr_picture(url), "seconds": seconds}


def _told(profile: Profile) -> dict[str, str]:
    return {"id": profile.id, "name": profile.name}


def _label(request: Request) -> str:
    return device_label(request.headers.get("user-agent", ""))
