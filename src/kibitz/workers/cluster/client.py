"""A Dask cluster in the place of the local workers. Dask decides where a task runs, and runs it
again if its worker dies."""

import asyncio
import logging
import os
import pickle
import sys
import threading
import warnings
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any, TypeVar

from distributed import Client, KilledWorker

from kibitz import __version__
from kibitz.base.errors import KibitzError
from kibitz.base.files import in_file, write_bytes
from kibitz.base.text import Joined, Text, _, printable
from kibitz.base.user_code import described
from kibitz.core.game import Game
from kibitz.workers.cluster import remote_calls
from kibitz.workers.cluster.dask_worker import Reply
from kibitz.workers.cluster.file_bundle import FileBundle, pack
from kibitz.workers.pool import Pool, awaited
from kibitz.workers.worker import fixed_hashing, opened, packed

Result = TypeVar("Result")

SECONDS_TO_CONNECT = 10.0
SECONDS_WITHOUT_ANSWER = 30.0
SECONDS_WITHOUT_WORKERS = 15.0
_SECONDS_TO_LEAVE = 2.0
_TICK = 0.5
_MOST_BYTES_WITH_EACH_TASK = 1 << 16


@contextmanager
def cluster_pool(
    address: str,
    jobs: int | None,
    game: Game,
    bots: Sequence[str] = (),
    save: str | None = None,
    same_anywhere: tuple[type[KibitzError], ...] = (),
) -> Iterator[Pool]:
    """A task's error is given its worker's address, unless its class is in `same_anywhere`."""
    with closing(Cluster(address, pack(game, bots, save))) as cluster:
        cluster.connect()
        yield ClusterPool(cluster, jobs, save, same_anywhere)


class Cluster:
    """Its coroutines run in a thread of their own, so that Ctrl-C never lands inside Dask."""

    def __init__(self, address: str, bundle: FileBundle) -> None:
        self.threads = 1
        """How many tasks the workers can run at once, as last heard."""
        self._address = address
        self._run = os.urandom(8).hex()
        self._bundle: Any = pickle.dumps(bundle)
        self._client: Any = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._loop = asyncio.new_event_loop()
        self._failure: asyncio.Future[Text] = self._loop.create_future()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        # Whatever matters comes as an error of our own.
        self._silenced = ExitStack()
        self._silenced.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        self._silenced.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", module="distributed|dask|tornado|asyncio")
        self._loop.set_exception_handler(lambda loop, context: None)

    def connect(self) -> None:
        awaited(asyncio.run_coroutine_threadsafe(self._connect(), self._loop))

    def submit(self, task: Callable[..., Any], /, *arguments: Any) -> Future[Any]:
        """The future gives a worker's address and its reply."""
        return asyncio.run_coroutine_threadsafe(self._play(packed(task, arguments)), self._loop)

    def close(self) -> None:
        with self._silenced:
            awaited(asyncio.run_coroutine_threadsafe(self._leave(), self._loop))
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    async def _connect(self) -> None:
        try:
            self._client = Client(  # type: ignore[no-untyped-call]
                self._address, timeout=SECONDS_TO_CONNECT, asynchronous=True, set_as_default=False
            )
            await asyncio.wait_for(self._client, SECONDS_TO_CONNECT)
            # Other people's tasks can print on every client.
            for topic in ("print", "warn"):
                self._client.unsubscribe_topic(topic)
        except Exception as error:
            reason = _("No Dask scheduler answers at {address}.", address=self._address)
            cause = None if isinstance(error, OSError) else described(error)
            raise KibitzError(Joined([reason, cause])) from None
        self._watcher = asyncio.create_task(self._watch())
        versions = {}
        with suppress(Exception):  # Each task asks again, as workers can join at any time.
            asked = self._client.run(remote_calls.version, on_error="ignore")
            versions = await asyncio.wait_for(asked, SECONDS_TO_CONNECT)
        for worker in sorted(versions):
            _check_version(worker, versions[worker])
        if len(self._bundle) > _MOST_BYTES_WITH_EACH_TASK:
            # As a task's result it reaches each worker once, and outlives any of them.
            self._bundle = self._client.submit(bytes, self._bundle, key=f"bundle-{self._run}")

    async def _watch(self) -> None:
        """Time is counted in ticks, so that a laptop's sleep or Ctrl-Z is no silence."""
        no_workers_for = 0.0
        try:
            while no_workers_for <= SECONDS_WITHOUT_WORKERS:
                self.threads = sum((await _in_time(self._client.nthreads())).values())
                no_workers_for = no_workers_for + _TICK if self._tasks and not self.threads else 0.0
                await asyncio.sleep(_TICK)
                if self._client.status != "running":
                    raise ConnectionError
        except Exception:
            self._failure.set_result(self._lost())
        else:
            reason = _("The cluster at {address} has no workers.", address=self._address)
            self._failure.set_result(reason)

    def _lost(self) -> Text:
        return _("The connection to the cluster at {address} is lost.", address=self._address)

    async def _play(self, message: bytes) -> tuple[str, Reply]:
        playing = asyncio.create_task(self._sent(message))
        self._tasks.add(playing)
        playing.add_done_callback(self._tasks.discard)
        either: list[asyncio.Future[Any]] = [playing, self._failure]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not playing.done():
            raise KibitzError(self._failure.result())
        worker, version, reply = playing.result()
        _check_version(worker, version)
        return worker, reply

    async def _sent(self, message: bytes) -> Any:
        arguments = __version__, self._run, fixed_hashing(), self._bundle, message
        key, future = f"kibitz-{os.urandom(16).hex()}", None
        try:
            # First come, first served: results are needed in order.
            future = self._client.submit(remote_calls.play, *arguments, key=key, fifo_timeout=0)
            return await future
        except KilledWorker as error:
            reason = _(
                "Too many workers have died in the same task. The last was {worker}.",
                worker=printable(error.last_worker.address),
            )
            raise KibitzError(reason) from None
        except Exception as error:
            if isinstance(error, CancelledError) or self._client.status != "running":
                raise KibitzError(self._lost()) from None
            raise KibitzError(_("The cluster fails: {error}", error=described(error))) from None
        finally:
            if future is not None:
                future.release()

    async def _leave(self) -> None:
        """Dask cancels what a client leaves behind."""
        for task in self._tasks:
            task.cancel()
        if self._client is not None and self._client.status == "running":
            with suppress(Exception):
                leaving = self._client.run(
                    remote_calls.leave, __version__, self._run, on_error="ignore"
                )
                await asyncio.wait_for(leaving, _SECONDS_TO_LEAVE)
        else:
            await _cancel_other_tasks()  # Closing would wait for the attempts to connect.
        with suppress(Exception):
            await self._client.close(timeout=_SECONDS_TO_LEAVE)
        await _cancel_other_tasks()


async def _cancel_other_tasks() -> None:
    if others := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in others:
            task.cancel()
        await asyncio.wait(others, timeout=_SECONDS_TO_LEAVE)


async def _in_time(answer: Awaitable[Result]) -> Result:
    task = asyncio.ensure_future(answer)
    for _tick in range(round(SECONDS_WITHOUT_ANSWER / _TICK)):
        if (await asyncio.wait([task], timeout=_TICK))[0]:
            return task.result()
    raise TimeoutError


def _check_version(worker: str, found: str | None) -> None:
    if found == __version__:
        return
    names = {"worker": printable(worker), "ours": __version__}
    if found is None:
        complaint = _("The worker {worker} has no Kibitz, and this is Kibitz {ours}.", **names)
    else:
        names["theirs"] = printable(str(found))
        complaint = _(
            "The worker {worker} has Kibitz {theirs}, and this is Kibitz {ours}.", **names
        )
    raise KibitzError(Joined([complaint, _("Install the same version there, and restart it.")]))


class ClusterPool(Pool):
    """Shows a task's prints and saves its records when its result has its turn."""

    def __init__(
        self,
        cluster: Cluster,
        most_jobs: int | None,
        save: str | None,
        same_anywhere: tuple[type[KibitzError], ...],
    ) -> None:
        super().__init__(cluster)
        self._cluster, self._most_jobs, self._save = cluster, most_jobs, save
        self._same_anywhere = same_anywhere

    def most_in_flight(self) -> int:
        return self._most_jobs or super().most_in_flight() * max(1, self._cluster.threads)

    def in_order(
        self, task: Callable[..., Result], calls: Iterable[tuple[Any, ...]], at_once: int = 0
    ) -> Iterator[Result]:
        replies: Iterator[Any] = super().in_order(task, calls, at_once)
        for worker, (answer, printed, is_cut, records) in replies:
            text = printed.decode("utf-8", "replace").replace("\r\n", "\n")  # From Windows.
            sys.stderr.write("[...]\n" * is_cut + text)
            for name, record in records.items():
                self._keep(name, record)
            try:
                result = opened(answer)
            except self._same_anywhere:
                raise
            except KibitzError as error:
                raise KibitzError(in_file(worker, error.reason)) from None
            yield result

    def _keep(self, name: str, record: bytes) -> None:
        assert self._save
        path = os.path.join(self._save, os.path.basename(name))
        try:
            write_bytes(path, record)
        except KibitzError as error:
            raise KibitzError(in_file(path, Joined([_("Not saved."), error.reason]))) from None
