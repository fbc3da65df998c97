"""The trace calls. Outside `ladder explain` they are removed from a solution before it runs."""

from __future__ import annotations

import json
import os

from ladder_load import REPLIES


class Trace:
    """Each event is a line: `!`, the call's first letter, the candidates so far, and the nodes."""

    def __init__(self) -> None:
        self.candidates = 0
        self.is_used = False

    def start(self, node: object) -> None:
        self._record("s", node)

    def expand(self, node: object) -> None:
        self._record("e", node)

    def candidate(self) -> None:
        self.candidates += 1

    def discover(self, node: object, source: object) -> None:
        self._record("d", node, source)

    def found(self, source: object, node: object) -> None:
        self._record("f", source, node)

    def finish(self) -> None:
        if self.is_used or self.candidates:
            self._record("c")

    def _record(self, kind: str, *nodes: object) -> None:
        self.is_used = True
        labels = json.dumps([str(node) for node in nodes])
        os.write(REPLIES, f"!{kind} {self.candidates} {labels}\n".encode())


trace = Trace()
