"""Why a table says no: a stable code for programs, and a sentence for people."""

from kibitz.base.errors import IllegalMove, KibitzError, RulesError
from kibitz.base.text import Text, _

FATAL = ("bad_token", "no_table", "removed", "moved")
"""After these, connecting again is of no use."""


class Refusal(KibitzError):  # noqa: N818
    def __init__(self, code: str, reason: Text | str, fatal: bool = False) -> None:
        super().__init__(reason)
        self.code = code
        self.fatal = fatal or code in FATAL


def as_refusal(error: KibitzError) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, IllegalMove):
        return Refusal("illegal_move", error.reason)
    if isinstance(error, RulesError):
        return Refusal("bad_rules", error.reason)
    return Refusal("bad_request", error.reason)


def no_table() -> Refusal:
    return Refusal("no_table", _("This table does not exist, or not any more."))


def old_invitation() -> Refusal:
    return Refusal("no_table", _("This invitation is no longer valid. Ask for the new one."))


def no_person() -> Refusal:
    return Refusal("no_person", _("That person is not at this table."))


def not_seated() -> Refusal:
    return Refusal("not_seated", _("You have no seat at this table."))


def not_playing() -> Refusal:
    return Refusal("not_playing", _("No match is in play."))


def no_position() -> Refusal:
    return Refusal("out_of_step", _("The latest match has no such position."))


def unavailable() -> Refusal:
    reason = _("The server's database is down, or its disk is full. Try again shortly.")
    return Refusal("unavailable", reason)


def ended_token(code: str | None) -> Refusal:
    if code == "moved":
        return Refusal(code, _("Your seat is now on another device."))
    if code == "removed":
        return Refusal(code, _("You are no longer at this table."))
    return Refusal("bad_token", _("This table does not know you. Join it again."))
