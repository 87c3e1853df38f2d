"""All that can be asked of a table. Those with a tag are also the protocol's messages."""

from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from kibitz.core.match import Match
from kibitz.table.presence import Turn

LONGEST_CLOCK = 3600

Suits = Literal["", "french", "german"]


class Actor(NamedTuple):
    """Who asks, by the hashes of the tokens that they showed. The table says whose those are."""

    token_hash: str | None = None
    host_hash: str | None = None
    keys: frozenset[str] = frozenset()
    """All that the device proves. If any are given, `token_hash` must be of somebody on it."""

    def shows(self, key: str) -> bool:
        return key in self.keys or key in (self.token_hash, self.host_hash)


ANYBODY = Actor()


# From a player


class Move(Struct, tag="move"):
    n: int
    move: str


class Chat(Struct, tag="chat"):
    text: str
    id: Any = None
    """With one, the line is added once, however often it arrives."""


class Leave(Struct, tag="leave"):
    pass


class AddGuest(Struct, tag="add_guest"):
    """Somebody who plays on the sender's device."""

    name: str = ""


class Assisted(Struct, tag="assisted"):
    pass


class PlayOn(Struct, tag="play_on"):
    match: int
    move: Annotated[int, Meta(ge=0)]


class TakeBack(Struct, tag="take_back"):
    move: int | None = None
    """How many moves stay. The default undoes the player's last."""


# From the host


class Start(Struct, tag="start"):
    pass


class Configure(Struct, tag="configure"):
    game: str | None = None
    rules: dict[str, Any] | None = None
    seats: list[int | str] | None = None


class Hold(Struct, tag="hold"):
    """Keeps a full table from starting by itself."""

    holding: bool = True


class SomeSettings(Struct):
    public: bool | None = None
    chat: bool | None = None
    clock: Annotated[float, Meta(ge=0, le=LONGEST_CLOCK)] | None = None
    winner_rules: bool | None = None


class ChangeSettings(SomeSettings, tag="settings"):
    pass


class Pause(Struct, tag="pause"):
    paused: bool = True


class Stop(Struct, tag="stop"):
    stopping: bool = True


class StandIn(Struct, tag="stand_in"):
    seat: int


class Remove(Struct, tag="remove"):
    person: int
    new_invitation: bool = False


class NewInvitation(Struct, tag="new_invitation"):
    pass


class MakeHost(Struct, tag="make_host"):
    person: int


class GiveSeat(Struct, tag="give_seat"):
    seat: int
    person: int


class Coach(Struct, tag="coach"):
    seat: int
    allowed: bool = True


# From whatever runs the table. It makes the secrets, and the table sees only their hashes.


class Open(Struct):
    """The first command to a new table."""


class Join(Struct):
    name: str
    wait: bool
    token_hash: str
    returning: bool | None = None
    """Whether they are the absent player of this name, if they were asked."""


class JoinCopy(Struct):
    """At a new table: its one person sits down at a match that is played on from another."""

    name: str
    token_hash: str
    match: Match


class ComeBack(Struct):
    name: str = ""
    """A lasting person's, as it is now."""


class PassHost(Struct):
    """This host has been away for long enough."""

    host_hash: str


class Adopt(Struct):
    """What these tokens hold becomes the lasting person's who has this key."""

    key: str
    token_hash: str | None
    host_hash: str | None


class Forget(Struct):
    """The sender leaves, and their name and chat lines go."""


class OfferTransfer(Struct):
    code_hash: str


class AcceptTransfer(Struct):
    code_hash: str
    token_hash: str
    host_hash: str
    """It becomes the host's if the host made the offer."""


class BotMove(Struct):
    turn: Turn
    move: str


# For the device alone


class Uncover(Struct, tag="uncover"):
    """On a device that several people share, this seat's person has it now."""

    seat: int


PowerOverPeople = Remove | NewInvitation | MakeHost | GiveSeat
PowerOverPlay = Start | Hold | ChangeSettings | Pause | Stop | Coach
HostCommand = PowerOverPeople | PowerOverPlay
Sendable = Move | Chat | Leave | AddGuest | Assisted | PlayOn | Configure | StandIn | HostCommand
"""What a table takes from a socket."""
ScreenCommand = Sendable | TakeBack | Uncover
_Arrival = Join | ComeBack | OfferTransfer | AcceptTransfer | Adopt
CompanyCommand = _Arrival | AddGuest | Leave | Forget | PassHost | PowerOverPeople
Command = Sendable | TakeBack | CompanyCommand | Open | JoinCopy | BotMove
