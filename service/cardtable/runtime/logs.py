"""One line for each record, on stderr. Never an exception's message, which may hold a hidden card or a token."""

import itertools
import json
import logging
import re
import sys
import threading
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from time import monotonic

from prometheus_client import Counter

from cardtable.runtime.outage import Outage

LEVELS = ("debug", "info", "warning", "error", "critical")
FORMATS = ("json", "text")
_TELL_OF_URLS = ("httpx", "httpcore", "hpack", "redis", "uvicorn.access", "werkzeug")
_NOT_EXTRAS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}
_NEEDS_NO_QUOTES = re.compile(r"[\w.:/@+-]+", re.ASCII)
_START_OF_A_REPR = re.compile(r"[\n(<]")
_LONGEST_TEXT = 2000
_MOST_FRAMES = 40
_MOST_EXCEPTIONS = 10

ERRORS = Counter("cardtable_process_errors", "Errors in the log, also those of work that no call waits for")


def configure(level: str, format: str) -> None:
    """Takes over the process's logging, including warnings and uncaught exceptions. Raises ValueError."""
    for flag, value, choices in ("--log-level", level, LEVELS), ("--log-format", format, FORMATS):
        if value.lower() not in choices:
            raise ValueError(f"{flag} can't be {value!r}. Choose from {', '.join(choices)}.")
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_JsonLines() if format.lower() == "json" else _TextLines())
    logging.basicConfig(level=level.upper(), handlers=[handler, _ErrorCounter(logging.ERROR)], force=True)
    logging.captureWarnings(True)
    logging.getLogger("asyncio").addFilter(_is_worth_a_line)
    for name in _TELL_OF_URLS:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.root.level))
    sys.excepthook = lambda kind, error, trace: _log_uncaught(error)
    threading.excepthook = lambda failure: _log_uncaught(failure.exc_value)


def short_id(table_id: str) -> str:
    """A table's whole id lets anyone watch it, so the log has only its start."""
    return table_id[:8]


def lines_this_second(kind: object) -> int:
    """Counts a line of this kind, and says how many came before it."""
    return next(_line_counter(kind, int(monotonic())))


@lru_cache(256)
def _line_counter(kind: object, second: int) -> Iterator[int]:
    return itertools.count()


def _is_worth_a_line(record: logging.LogRecord) -> bool:
    """uvloop logs an error when it writes TLS to a socket that has just closed, which its owner hears of anyway."""
    is_closed = record.exc_info and isinstance(record.exc_info[1], RuntimeError)
    return not (is_closed and str(record.msg).startswith("Fatal error on SSL protocol"))


class _ErrorCounter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        ERRORS.inc()


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        head = _head(record)
        return json.dumps(head | {name: value for name, value in _details(record).items() if name not in head})


class _TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        head = "{time} {level:<7} {logger}: {message}".format_map(_head(record))
        line = " ".join([head, *(f"{name}={_quoted(value)}" for name, value in _details(record).items())])
        return line if line.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def _quoted(value: object) -> str:
    plain = isinstance(value, str) and _NEEDS_NO_QUOTES.fullmatch(value)
    return str(value) if plain else json.dumps(value, ensure_ascii=False)


def _head(record: logging.LogRecord) -> dict[str, object]:
    return {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": _message(record)[:_LONGEST_TEXT],
    }


def _message(record: logging.LogRecord) -> str:
    message = str(_harmless(record.msg))
    if record.name == "asyncio":  # it quotes tasks with their exceptions, and callbacks with their arguments
        return _START_OF_A_REPR.split(message)[0].strip()
    if not record.args:
        return message
    try:
        if isinstance(record.args, tuple):
            return message % tuple(map(_harmless, record.args))
        return message % {name: _harmless(value) for name, value in record.args.items()}
    except (TypeError, ValueError, KeyError):  # left to itself, logging would print the arguments
        return message


def _details(record: logging.LogRecord) -> dict[str, object]:
    details = {name: _field(value) for name, value in vars(record).items() if name not in _NOT_EXTRAS}
    if record.exc_info and (error := record.exc_info[1]) is not None:
        first, *causes = map(_describe, _with_causes(error))
        details |= first | ({"causes": causes} if causes else {})
    return details


def _field(value: object) -> object:
    if value is None or isinstance(value, int) or (isinstance(value, float) and abs(value) < float("inf")):
        return value
    if isinstance(value, list | tuple):
        return [_field(item) for item in value]
    return str(_harmless(value))[:_LONGEST_TEXT]


def _harmless(value: object) -> object:
    """An exception is reduced to its type, except the store's, whose text is written for the log."""
    risky = isinstance(value, BaseException) and not isinstance(value, Outage)
    return type(value).__name__ if risky else value


def _with_causes(error: BaseException) -> Iterator[BaseException]:
    found = [error]
    for current in found:
        yield current
        cause = current.__cause__ if current.__suppress_context__ else current.__context__
        for other in cause, *(current.exceptions if isinstance(current, BaseExceptionGroup) else ()):
            if other is not None and other not in found and len(found) < _MOST_EXCEPTIONS:
                found.append(other)


def _describe(error: BaseException) -> dict[str, object]:
    frames = list(traceback.walk_tb(error.__traceback__))[-_MOST_FRAMES:]
    stack = [f"{frame.f_code.co_filename}:{line} in {frame.f_code.co_name}" for frame, line in frames]
    return {"exception": type(error).__name__, "stack": stack}


def _log_uncaught(error: BaseException | None) -> None:
    if not isinstance(error, SystemExit | KeyboardInterrupt):
        logging.getLogger("cardtable").critical("An exception was not caught", exc_info=error)
