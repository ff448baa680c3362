"""Says on standard error what is taking so long, once it has taken long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

PATIENCE_SECONDS = 1.5


@contextmanager
def progress(doing: str, *, shown: bool = True) -> Iterator[None]:
    done = Event()

    def report() -> None:
        if not shown or done.wait(PATIENCE_SECONDS):
            return
        if not sys.stderr.isatty():
            print(f"{doing}...", file=sys.stderr, flush=True)
            return
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        columns = SpinnerColumn("line"), TextColumn(doing), TimeElapsedColumn()
        console = Console(stderr=True)
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as display:
            display.add_task(doing, total=None)
            done.wait()

    reporter = Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        done.set()
        reporter.join()
