"""What a job tells its user: how far it is, and what it had to leave out."""

import logging
import sys
from collections.abc import Sequence
from time import monotonic

from tqdm import tqdm

from ..formats.pieces import is_forced
from .parts import Problem, Shard, Texts

LISTED_ERRORS = 10
# A bar is redrawn in place. A log gets a line now and then.
_BAR_DELAY, _LOG_INTERVAL = 1.0, 10.0

_log = logging.getLogger(__name__)


class Progress:
    def __init__(self, total: int | None, progress: bool) -> None:
        self.shards = self.resumed = self.skipped = self.unparsed = self.forced_cuts = 0
        self._first_forced_cut = ""
        self._size, self._new_size, self._total = 0, 0, total
        self._started = self._shown = monotonic()
        self._progress, self._is_bar = progress, sys.stderr.isatty()
        self._drawn_width = 0

    def add(self, shard: Shard, problems: Sequence[Problem], is_resumed: bool) -> None:
        for message, is_left_out in problems:
            if (self.skipped if is_left_out else self.unparsed) < LISTED_ERRORS:
                self.clear()
                _log.warning(f"skipped {message}" if is_left_out else message)
            self.skipped += is_left_out
            self.unparsed += not is_left_out
        for part in shard:
            for piece in filter(is_forced, part.documents if isinstance(part, Texts) else ()):
                self.forced_cuts += 1
                self._first_forced_cut = self._first_forced_cut or f"{part.path}:{piece.line}"
            self._size += part.size
            self._new_size += 0 if is_resumed else part.size
        self.shards += 1
        self.resumed += is_resumed
        if self._progress:
            self._show()

    def clear(self) -> None:
        if self._drawn_width:
            for text in f"\r{'':{self._drawn_width}}", "\r":
                print(text, end="", file=sys.stderr, flush=True)
            self._drawn_width = 0

    def conclude(self) -> None:
        self.clear()
        if self.resumed:
            _log.info(f"resumed: {self.resumed:,} of {self.shards:,} shards were already done")
        if self.skipped:
            _log.warning(f"skipped broken sentences or documents: {self.skipped:,}")
        if self.unparsed > LISTED_ERRORS:
            _log.warning(f"sentences that count as unparsed: {self.unparsed:,}")
        if self.forced_cuts:
            _log.warning(
                f"cuts in long text that had no sentence end in reach: {self.forced_cuts:,}, the "
                f"first at {self._first_forced_cut}; an expression across one is not found"
            )

    def _show(self) -> None:
        now = monotonic()
        if now - self._shown < (_BAR_DELAY if self._is_bar else _LOG_INTERVAL):
            return
        self._shown, elapsed = now, now - self._started
        line = tqdm.format_meter(
            self._size,
            self._total and max(self._total, self._size),
            elapsed,
            prefix=f"{self.shards:,} shards",
            unit="B",
            unit_scale=True,
            rate=self._new_size / elapsed,
            ascii=not self._is_bar,
        )
        if self._is_bar:
            self._drawn_width = max(self._drawn_width, len(line))
            print(f"\r{line:{self._drawn_width}}", end="", file=sys.stderr, flush=True)
        else:
            print(line, file=sys.stderr, flush=True)
