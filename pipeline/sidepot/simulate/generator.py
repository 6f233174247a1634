"""Plays the sessions on all cores and streams their hands, in order, into files."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Final

from sidepot.simulate import history, schedule
from sidepot.simulate.faults import Fault, spread_orders
from sidepot.simulate.schedule import Session
from sidepot.simulate.table import play_session
from sidepot_parsers.errors import SidepotError

_HANDS_WORTH_A_PROCESS: Final = 5_000
_MOST_PROCESSES: Final = 61  # Windows' limit
_BYTE_ORDER_MARK: Final = b"\xef\xbb\xbf"  # PokerStars begins each file with one


def write_histories(
    folder: Path,
    hands: int,
    seed: int = 1,
    *,
    hands_per_file: int | None = None,
    faults: int = 0,
    jobs: int | None = None,
    overwrite: bool = False,
    advance: Callable[[int], None] = lambda hands: None,
) -> dict[Path, list[Fault]]:
    """Write the histories, and return each file with the faults planted in it."""
    if hands > schedule.MOST_HANDS:
        raise SidepotError(f"one seed makes at most {schedule.MOST_HANDS:,} hands")
    if faults > hands:
        raise SidepotError(f"cannot plant {faults:,} faults in {hands:,} hands")
    sessions = list(schedule.sessions(seed, hands))
    hand_ids = schedule.hand_ids(seed, hands)
    if hands_per_file:
        starts = range(0, hands, hands_per_file)
        files = {folder / f"HH{hand_ids[n]}.txt": min(hands_per_file, hands - n) for n in starts}
    else:
        files = {folder / history.file_name(one): len(one.hand_ids) for one in sessions}
    jobs = jobs or min(os.cpu_count() or 1, 1 + hands // _HANDS_WORTH_A_PROCESS)
    planted: dict[Path, list[Fault]] = {path: [] for path in files}
    try:
        if not overwrite and (taken := next((path for path in files if path.exists()), None)):
            raise SidepotError(f"{taken} exists: choose another folder, or pass --overwrite")
        folder.mkdir(parents=True, exist_ok=True)
        with closing(_hands(sessions, hand_ids, faults, jobs, advance)) as stream:
            for path, count in files.items():
                with path.open("wb" if overwrite else "xb") as file:
                    file.write(_BYTE_ORDER_MARK)
                    for text, fault in islice(stream, count):
                        file.write(text)
                        if fault:
                            planted[path].append(fault)
    except OSError as error:
        raise SidepotError(f"cannot write {error.filename or folder}: {error.strerror}") from error
    return planted


def _hands(
    sessions: list[Session], hand_ids: range, faults: int, jobs: int, advance: Callable[[int], None]
) -> Generator[tuple[bytes, Fault | None], None, None]:
    orders = deque(spread_orders(hand_ids, faults))
    for session, texts in zip(sessions, _played(sessions, jobs), strict=True):
        planted: list[Fault] = []
        if orders and orders[0].hand_ids[0] < session.hand_ids.stop:
            # A fault may wait several sessions for a hand that suits it, which no worker can
            # know. It changes the stacks from then on, so the whole session is played again.
            texts, planted = play_session(session, orders)
        fault_in = {fault.hand_id: fault for fault in planted}
        yield from zip(texts, map(fault_in.get, session.hand_ids), strict=True)
        advance(len(texts))


def _played(sessions: list[Session], jobs: int) -> Iterator[list[bytes]]:
    if jobs == 1:
        yield from (play_session(session)[0] for session in sessions)
        return
    pool = ProcessPoolExecutor(
        min(jobs, _MOST_PROCESSES),
        multiprocessing.get_context("spawn"),
        initializer=signal.signal,  # Ctrl-C is for the parent alone
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    try:
        # Only a few sessions run ahead of the writer, so memory does not grow with the output.
        ahead: deque[Future[tuple[list[bytes], list[Fault]]]] = deque()
        for session in sessions:
            ahead.append(pool.submit(play_session, session))
            if len(ahead) > 4 * jobs:
                yield ahead.popleft().result()[0]
        yield from (future.result()[0] for future in ahead)
    except BrokenExecutor:
        raise SidepotError("a worker process died; run again with --overwrite") from None
    finally:
        # A second Ctrl-C in the middle of the shutdown would leave it hanging.
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        pool.shutdown(cancel_futures=True)
        signal.signal(signal.SIGINT, on_interrupt)
