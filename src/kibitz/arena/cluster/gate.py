"""What a Dask worker is asked. This file goes there as text, and must run without Kibitz."""

from typing import Any


def version() -> str | None:
    try:
        from kibitz import __version__
    except ImportError:
        return None
    return __version__


def play(wanted: str, *errand: Any) -> tuple[str, str | None, Any]:
    """The worker's address, its version, and the reply if that version is the right one."""
    from distributed import get_worker

    worker, found = get_worker(), version()
    if found != wanted:
        return worker.address, found, None
    from kibitz.arena.cluster import dask_worker

    return worker.address, found, dask_worker.play(worker, *errand)


def leave(wanted: str, run: str) -> None:
    if version() == wanted:
        from kibitz.arena.cluster import dask_worker

        dask_worker.leave(run)
