"""What a Dask worker is asked.

The functions are nested, so Dask sends their code and not their names. They then load on a
scheduler or a worker that has another Kibitz or none, and must use no global of this module.
"""

from collections.abc import Callable
from typing import Any


def _define() -> tuple[Callable[..., Any], Callable[..., Any], Callable[..., Any]]:
    def version() -> str | None:
        try:
            from kibitz import __version__
        except ImportError:
            return None
        return __version__

    def play(wanted: str, *arguments: Any) -> tuple[str, str | None, Any]:
        """The worker's address, its version, and the reply if that version is the right one."""
        from distributed import get_worker

        worker, found = get_worker(), version()
        if found != wanted:
            return worker.address, found, None
        from kibitz.workers.cluster import dask_worker

        return worker.address, found, dask_worker.play(worker, *arguments)

    def leave(wanted: str, run: str) -> None:
        if version() == wanted:
            from kibitz.workers.cluster import dask_worker

            dask_worker.leave(run)

    return version, play, leave


version, play, leave = _define()
