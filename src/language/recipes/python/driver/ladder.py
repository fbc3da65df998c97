"""The trace calls. They record nothing outside `ladder explain`."""

from __future__ import annotations

import atexit
import os
import sys

from ladder_load import REPLIES


class Trace:
    def __init__(self) -> None:
        self.candidates = 0
        self.is_on = "LADDER_TRACE" in os.environ
        if self.is_on:
            # Reports the candidates that were tested after the last event.
            atexit.register(lambda: self._write("c", 0))

    def start(self, node: object) -> None:
        self._record("s", node)

    def expand(self, node: object) -> None:
        self._record("e", node)

    def candidate(self) -> None:
        self.candidates += 1

    def discover(self, node: object, source: object) -> None:
        self._record("d", node, source)

    def estimate(self, node: object, left: object) -> None:
        self._record("h", node, left)

    def relax(self, node: object, source: object) -> None:
        self._record("r", node, source)

    def found(self, source: object, node: object) -> None:
        self._record("f", source, node)

    def _record(self, kind: str, *nodes: object) -> None:
        if self.is_on:
            caller = sys._getframe(2)
            is_in_solution = caller.f_code.co_filename == "ladder_solution.py"
            self._write(kind, caller.f_lineno if is_in_solution else 0, *nodes)

    def _write(self, kind: str, line: int, *nodes: object) -> None:
        labels = "".join("\t" + str(node).replace("\t", " ").replace("\n", " ") for node in nodes)
        os.write(REPLIES, f"!{kind} {self.candidates} {line}{labels}\n".encode(errors="replace"))


trace = Trace()
