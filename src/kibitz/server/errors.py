"""Refusals that only a server makes, and how any refusal is answered."""

from typing import Any

from kibitz.base.errors import KibitzError
from kibitz.base.text import Voice, _
from kibitz.page.refusals import DrawnRefusal
from kibitz.server.monitoring import REFUSALS
from kibitz.table.refusals import Refusal, as_refusal

_STATUS = {
    "bad_code": 403,
    "bad_device": 403,
    "bad_origin": 403,
    "no_device": 403,
    "not_allowed": 403,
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


def status_of(error: KibitzError) -> int:
    return _STATUS.get(as_refusal(error).code, 400)


def error_message(error: KibitzError, voice: Voice) -> dict[str, Any]:
    refusal = as_refusal(error)
    REFUSALS.labels(refusal.code).inc()
    message = {"type": "error", "code": refusal.code, "message": voice(refusal.reason)}
    if isinstance(refusal, DrawnRefusal):
        message |= refusal.drawn
    return {**message, "fatal": True} if refusal.fatal else message


def no_record() -> Refusal:
    return Refusal("no_record", _("This table has no such finished match."))


def server_full() -> Refusal:
    return Refusal("server_full", _("The server is full. Try again later."))


def too_fast() -> Refusal:
    return Refusal("too_fast", _("That is too much at once. Wait a little."))
