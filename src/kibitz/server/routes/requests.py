"""What the routes share: what a request says, and the records that it names."""

import msgspec
from starlette.requests import HTTPConnection

from kibitz.base.language import language_of
from kibitz.server import errors
from kibitz.server.services import Services
from kibitz.server.tables.open_tables import split_invitation
from kibitz.server.tables.served_table import actor_of
from kibitz.store.sql import invitations
from kibitz.store.sql.profiles import Profile, unknown_device
from kibitz.table.commands import Suits

DEVICE_HEADER = "Kibitz-Device"


class Look(msgspec.Struct):
    """The query of a call whose answer has words and cards in it."""

    language: str = "en"
    suits: Suits = ""


def services_of(request: HTTPConnection) -> Services:
    services: Services = request.app.state.services
    return services


def language_asked(request: HTTPConnection) -> str:
    return language_of(request.query_params.get("language", "")) or "en"


def address_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


async def profile_of_asker(request: HTTPConnection) -> Profile | None:
    """The person whose device asks, if it shows its secret. Raises Refusal if that has ended."""
    return await services_of(request).people.proved_by(request.headers.get(DEVICE_HEADER))


async def asking_person(request: HTTPConnection) -> Profile:
    if profile := await profile_of_asker(request):
        return profile
    raise unknown_device()


async def finished_record(request: HTTPConnection, invitation: str, number: int | None) -> str:
    """It outlives its table."""
    services, (table_id, code) = services_of(request), split_invitation(invitation)
    if code != await services.store.access.run(lambda link: invitations.code_of(link, table_id)):
        await services.tables.invited(invitation, actor_of(await profile_of_asker(request)))
    text = await services.store.record(table_id, number)
    if text is None:
        await services.tables.get(table_id)
        raise errors.no_record()
    return text
