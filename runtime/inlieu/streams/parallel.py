"""Mapping rows through worker processes, in order, with a bounded number of them in flight."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple, TextIO

from inlieu.errors import BundleError, DataError, InlieuError
from inlieu.streams.lines import Lines, Row

CHUNK = 128  # rows
MAX_JOBS = 61  # Windows can wait on no more


class Fatal(DataError):
    """What a row shows to be wrong with its whole file, so that the rest do not go on."""


class Tally(NamedTuple):
    answered: int
    bad: int


class Outcome(NamedTuple):
    """What to write for a row, and what was wrong with it, if anything."""

    line: int
    output: str
    error: InlieuError | None = None


class Job:
    """What is done to each row. It is sent to each worker once, and keeps its caches there."""

    def answer(self, content: Any) -> str:
        raise NotImplementedError

    def refusal(self, content: Any, error: str) -> str:
        """What to write in the place of a bad row."""
        return ""

    def __call__(self, row: Row) -> Outcome:
        try:
            return Outcome(row.line, self.answer(row.content))
        except BundleError:
            raise
        except InlieuError as error:
            return Outcome(row.line, self.refusal(row.content, str(error)), error)


def run(
    job: Job,
    rows: Iterable[Row],
    source: Lines,
    jobs: int,
    output: TextIO,
    report: Callable[[str], None],
) -> Tally:
    """Write each row's answer, and report each bad row."""
    answered = bad = 0
    _collect_seldom()
    for line, text, error in map(job, rows) if jobs == 1 else _in_workers(job, iter(rows), jobs):
        if isinstance(error, Fatal):
            raise DataError(f"{source.name}, line {line}: {error}")
        output.write(text)
        if source.awaited and jobs == 1:
            output.flush()
        if error:
            bad += 1
            report(f"{source.name}, line {line}: {error}" if line else str(error))
        elif text.strip():
            answered += 1
    return Tally(answered, bad)


def _collect_seldom() -> None:
    gc.set_threshold(100_000, 50, 100)  # full collections would walk the caches again and again


def _in_workers(job: Job, rows: Iterator[Row], jobs: int) -> Iterator[Outcome]:
    from concurrent.futures import Future, ProcessPoolExecutor

    jobs = min(jobs or getattr(os, "process_cpu_count", os.cpu_count)() or 1, MAX_JOBS)
    pool = ProcessPoolExecutor(jobs, initializer=_take_job, initargs=(job,))
    pending: deque[Future[list[Outcome]]] = deque()
    try:
        while chunk := list(islice(rows, CHUNK)):
            pending.append(pool.submit(_work, chunk))
            if len(pending) > 4 * jobs:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


_job: Job  # set in each worker, and in no other process


def start_worker() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    from multiprocessing import parent_process
    from threading import Thread

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    _collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # with which a broken pool ends its workers
    Thread(target=follow, daemon=True).start()


def _take_job(job: Job) -> None:
    global _job
    _job = job
    start_worker()


def _work(chunk: list[Row]) -> list[Outcome]:
    return list(map(_job, chunk))
