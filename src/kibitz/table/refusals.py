"""Why the server says no: a stable code for programs, and a sentence for people."""

from typing import Any

from kibitz.base.errors import IllegalMove, KibitzError, RulesError
from kibitz.base.text import Text, Voice, _
from kibitz.server.monitoring import REFUSALS

FATAL = ("bad_token", "no_table", "removed", "moved")
"""After these, connecting again is of no use."""

_STATUS = {
    "bad_code": 403,
    "bad_origin": 403,
    "not_coached": 403,
    "not_seated": 403,
    "no_record": 404,
    "no_table": 404,
    "not_found": 404,
    "table_full": 409,
    "in_play": 409,
    "not_playing": 409,
    "out_of_step": 409,
    "too_large": 413,
    "no_upgrade": 426,
    "too_fast": 429,
    "server_full": 429,
    "coach_busy": 429,
    "coach_failed": 503,
    "unavailable": 503,
}


class Refusal(KibitzError):  # noqa: N818
    def __init__(self, code: str, reason: Text | str) -> None:
        super().__init__(reason)
        self.code = code


def code_of(error: KibitzError) -> str:
    if isinstance(error, Refusal):
        return error.code
    if isinstance(error, IllegalMove):
        return "illegal_move"
    return "bad_rules" if isinstance(error, RulesError) else "bad_request"


def status_of(error: KibitzError) -> int:
    return _STATUS.get(code_of(error), 400)


def error_message(error: KibitzError, voice: Voice) -> dict[str, Any]:
    code = code_of(error)
    REFUSALS.labels(code).inc()
    message: dict[str, Any] = {"type": "error", "code": code, "message": voice(error.reason)}
    return message | {"fatal": True} if code in FATAL else message


def no_table() -> Refusal:
    return Refusal("no_table", _("This table does not exist, or not any more."))


def no_record() -> Refusal:
    return Refusal("no_record", _("This table has no such finished match."))


def not_seated() -> Refusal:
    return Refusal("not_seated", _("You have no seat at this table."))


def unavailable() -> Refusal:
    reason = _("The server's database is down, or its disk is full. Try again shortly.")
    return Refusal("unavailable", reason)


def server_full() -> Refusal:
    return Refusal("server_full", _("The server is full. Try again later."))


def too_fast() -> Refusal:
    return Refusal("too_fast", _("That is too much at once. Wait a little."))


def ended_token(code: str | None) -> Refusal:
    if code == "moved":
        return Refusal(code, _("Your seat is now on another device."))
    if code == "removed":
        return Refusal(code, _("You are no longer at this table."))
    return Refusal("bad_token", _("This table does not know you. Join it again."))
