"""Answers calls to a Python function solution until the harness hangs up."""

from __future__ import annotations

import json
import os
import sys
from time import perf_counter_ns

from ladder_load import CALLS, DONE, GO, REPLIES, built, new_module, report, start_debugger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def load() -> Callable[..., object]:
    names: dict[str, Any] = new_module("solution")
    for name, module in built["supplied"]:
        imported = __import__(module)
        names[name] = imported if name == module else getattr(imported, name)
    try:
        exec(built["code"], names)
    except BaseException as error:
        # The demo that ends a file may ask for input, exit, or fail its own assertions.
        module_frame = error.__traceback__ and error.__traceback__.tb_next
        is_demo = module_frame and module_frame.tb_lineno > built["demo_starts_after"]
        has_stopped = isinstance(error, (EOFError, SystemExit))
        if "ladder_entry" not in names or not (is_demo or has_stopped):
            raise
        if not has_stopped:
            report(error)
    entry: Callable[..., object] = names["ladder_entry"]
    method = built["method"]
    if built["has_stray_self"]:
        functions = {name: value for name, value in names.items() if isinstance(value, type(load))}
        entry = type("Solution", (), {**functions, method: entry})
    if method:
        return lambda *arguments: getattr(entry(), method)(*arguments)
    return entry


def as_plain(value: Any) -> object:
    """For what JSON does not know: sets, deques, generators, numpy values."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if hasattr(value, "__iter__") else repr(value)


encode = json.JSONEncoder(allow_nan=False, default=as_plain, separators=(",", ":")).encode
decode = json.JSONDecoder().raw_decode


def to_json(answer: object) -> str:
    if type(answer) is int:
        return str(answer)
    try:
        return encode(answer)
    except ValueError:
        # JSON has no NaN or infinity, so they go as words.
        return encode(json.loads(json.dumps(answer, default=as_plain), parse_constant=str))


def nanoseconds_waited() -> int:
    """How long this thread has waited for a core, where the kernel counts that."""
    try:
        with open("/proc/thread-self/schedstat", "rb", buffering=0) as file:
            return int(file.read(100).split()[1])
    except OSError:
        return 0


def serve() -> None:
    function = load()
    debugger = start_debugger()
    if debugger:
        from functools import partial

        function = partial(debugger.runcall, function)
    sets = built["sets"]
    while os.read(GO, 1):
        lines = os.pread(CALLS, os.fstat(CALLS).st_size, 0).decode().split("\n")[:-1]
        is_alone = len(lines) == 1
        for line in lines:
            space = line.index(" ")
            copies = [decode(line, space + 1)[0] for _ in range(int(line[:space]))]
            for at in sets:
                for copy in copies:
                    copy[at] = set(copy[at])
            if is_alone:
                outer, waited = perf_counter_ns(), nanoseconds_waited()
            started = perf_counter_ns()
            for copy in copies:
                answer = function(*copy)
            elapsed = perf_counter_ns() - started
            if is_alone:
                wait = nanoseconds_waited() - waited
                elapsed = max(0, min(elapsed, perf_counter_ns() - outer - wait))
            os.write(REPLIES, f"{elapsed} {to_json(answer)}\n".encode())
        if "ladder" in sys.modules:
            sys.modules["ladder"].trace.finish()
        sys.stdout.flush()
        os.write(DONE, b".")


try:
    serve()
except Exception as error:
    report(error)
    sys.exit(1)
