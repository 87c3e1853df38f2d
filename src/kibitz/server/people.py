"""Who a device's secret proves its holder to be."""

from collections.abc import Callable

from kibitz.base.text import _
from kibitz.store.sql import profiles
from kibitz.store.sql.profiles import Profile
from kibitz.store.sql.store import Store
from kibitz.table.refusals import Refusal


class People:
    def __init__(self, store: Store) -> None:
        self._run = store.access.run
        self.on_change: list[Callable[[], object]] = []
        """Each is called once a device has ended here, or a person was renamed or removed."""

    async def create(self, name: str, label: str) -> tuple[Profile, str]:
        """A new person, and the secret of their first device."""
        return await self._run(lambda link: profiles.create_with_device(link, name, label))

    async def proved_by(self, device: str | None) -> Profile | None:
        """None if no secret is given. Raises Refusal for one that is unknown or has ended."""
        if not device:
            return None
        if profile := await self._run(lambda link: profiles.proved_by(link, device)):
            return profile
        raise unknown_device()

    async def all_proved_by(self, devices: list[str]) -> dict[str, Profile]:
        """By secret, without those that have ended."""
        return await self._run(lambda link: profiles.all_proved_by(link, devices))

    async def note_table(self, profile: Profile, table_id: str) -> None:
        await self._run(lambda link: profiles.note_table(link, profile.id, table_id))


def unknown_device() -> Refusal:
    return Refusal("bad_device", _("This server does not know this device any more."), fatal=True)
