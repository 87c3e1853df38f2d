"""`kibitz` with two more routes, by which a trial reads what only the process itself can know."""

import gc
import sqlite3
import sys
import time
from weakref import WeakSet

import psutil
import sqlalchemy as sa
from starlette.requests import Request

from kibitz.server.app import router
from kibitz.terminal.cli.main import main

pooled: WeakSet[sa.pool.ConnectionPoolEntry] = WeakSet()
sa.event.listen(sa.Pool, "connect", lambda _connection, entry: pooled.add(entry))


@router.get("/probe/cpu")
async def cpu(request: Request) -> object:
    """From outside it comes only in steps of 10 ms."""
    return time.process_time()


@router.get("/probe/memory")
async def memory(request: Request) -> object:
    """Python's blocks, and the bytes of C's heap, which holds large objects and the libraries'."""
    for entry in list(pooled):
        if isinstance(entry.driver_connection, sqlite3.Connection):
            # Its cache has a fixed limit, and takes thousands of matches to fill.
            entry.driver_connection.execute("PRAGMA shrink_memory")
    with_garbage = sys.getallocatedblocks()
    gc.collect()
    blocks, heap = sys.getallocatedblocks(), psutil.heap_info()
    used = heap.heap_used + heap.mmap_used
    return {"blocks": blocks, "garbage": with_garbage - blocks, "heap": used}


if __name__ == "__main__":
    main()
