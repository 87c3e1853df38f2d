"""A progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(progress: Callable[[], tuple[int, int]] | None) -> Iterator[Callable[[], None]]:
    if progress is None or not (sys.stderr and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", completed=progress()[0], total=progress()[1])
        yield lambda: bar.update(task, completed=progress()[0], total=progress()[1])


@contextmanager
def watched() -> Iterator[Callable[[int, int], None]]:
    """A bar for work that tells how many of how many are done."""
    progress = 0, 1
    with progress_bar(lambda: progress) as advance:

        def watch(done: int, total: int) -> None:
            nonlocal progress
            progress = done, total
            advance()

        yield watch
