"""Seeds `random` for a generator, and records what it draws or plays a changed record back.

`language/draws.rs` has the format. While it records, every draw is still made by `random` itself, so
a seed prints what it prints anywhere else.
"""

from __future__ import annotations

import atexit
import itertools
import os
import random
import sys
from collections import defaultdict, deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

FLOAT_STEPS = 1 << 53
# A wider range is left to `random`, which then asks for it in pieces of PIECE_BITS.
WIDEST = 1 << 100
PIECE_BITS = 64
# A loop that draws until it gets something new would never end on the simplest values.
SPARE_DRAWS = 1000
OVERRUN = 3
CALLERS_IN_A_SITE = 4

ORIGINAL: dict[str, Any] = {
    name: getattr(random.Random, name)
    for name in ("seed", "randrange", "_randbelow", "random", "getrandbits")
}


class Tape:
    """The draws of one run, and the calls of the generator's own functions that they were made in."""

    def __init__(self, mode: str, given: list[int]) -> None:
        self.mode = mode
        self.lines: list[str] = []
        self.count = 0
        self.most = len(given) // 2 + SPARE_DRAWS
        self.is_drawing = False
        self.open_calls: list[tuple[FrameType, int]] = []
        self.depths: dict[FrameType, int] = {}
        self.given: dict[int, deque[int]] = defaultdict(deque)
        for at in range(0, len(given), 2):
            self.given[given[at] if mode == "by-site" else 0].append(given[at + 1])

    def draw(self, low: int, high: int, really: Callable[[], int]) -> int:
        if self.is_drawing:
            return really()
        caller: FrameType | None = sys._getframe()
        while caller and caller.f_globals.get("__name__") in ("random", __name__):
            caller = caller.f_back
        self.enter(caller)
        site = site_of(caller)
        if self.mode == "record":
            self.is_drawing = True
            try:
                value = really()
            finally:
                self.is_drawing = False
        else:
            if self.count > self.most:
                os._exit(OVERRUN)
            waiting = self.given[site if self.mode == "by-site" else 0]
            value = min(max(waiting.popleft() if waiting else 0, low), high)
        self.count += 1
        self.lines.append(f"draw {site} {low} {high} {value}\n")
        return value

    def enter(self, frame: FrameType | None) -> None:
        """Ends the calls that have returned since the last draw, and opens those that have begun."""
        begun = []
        while frame and frame not in self.depths:
            begun.append(frame)
            frame = frame.f_back
        while len(self.open_calls) > (self.depths[frame] + 1 if frame else 0):
            ended, start = self.open_calls.pop()
            del self.depths[ended]
            self.lines.append(f"call {ended.f_code.co_firstlineno} {start} {self.count}\n")
        for call in reversed(begun):
            self.depths[call] = len(self.open_calls)
            self.open_calls.append((call, self.count))

    def write(self) -> None:
        self.enter(None)
        os.pwrite(0, "".join(self.lines).encode(), 0)


def site_of(frame: FrameType | None) -> int:
    """A number for the place that draws. Its callers count too, since one helper may serve many places."""
    places: list[tuple[int, int]] = []
    is_consumer = False
    while frame and len(places) < CALLERS_IN_A_SITE:
        # The instruction that consumes a comprehension changes as the interpreter warms up.
        places.append((frame.f_code.co_firstlineno, 0 if is_consumer else frame.f_lasti))
        is_consumer = frame.f_code.co_name == "<genexpr>"
        frame = frame.f_back
    return hash(tuple(places))


def replace(name: str, method: Callable[..., object]) -> None:
    setattr(random.Random, name, method)
    if hasattr(random, name):
        setattr(random, name, getattr(vars(random)["_inst"], name))


def seed_by_default(seed: int) -> None:
    """Makes whatever would be seeded by the system follow from `seed`."""
    turns = itertools.count()

    def seed_with(self: random.Random, a: object = None, version: int = 2) -> None:
        ORIGINAL["seed"](self, f"{seed}/{next(turns)}" if a is None else a, version)

    replace("seed", seed_with)
    random.seed(seed)


def draw_through(tape: Tape) -> None:
    def randrange(self: random.Random, start: int, stop: int | None = None, step: int = 1) -> int:
        def really() -> int:
            return int(ORIGINAL["randrange"](self, start, stop, step))

        low, end = (0, start) if stop is None else (start, stop)
        is_plain = type(low) is int and type(end) is int and step == 1 and -WIDEST < low < end < WIDEST
        return tape.draw(low, end - 1, really) if is_plain else really()

    def randbelow(self: random.Random, end: int) -> int:
        def really() -> int:
            return int(ORIGINAL["_randbelow"](self, end))

        return tape.draw(0, end - 1, really) if 0 < end < WIDEST else really()

    def fraction(self: random.Random) -> float:
        # A real run never draws exactly zero, and `log(random())` or `ceil(n * random())` counts on that.
        return (
            tape.draw(1, FLOAT_STEPS - 1, lambda: int(ORIGINAL["random"](self) * FLOAT_STEPS)) / FLOAT_STEPS
        )

    def getrandbits(self: random.Random, bits: int) -> int:
        # The Mersenne Twister fills a long number from its low end, so the pieces are the same bits.
        if bits > PIECE_BITS:
            pieces = [getrandbits(self, min(PIECE_BITS, bits - at)) for at in range(0, bits, PIECE_BITS)]
            return sum(piece << (PIECE_BITS * at) for at, piece in enumerate(pieces))
        return tape.draw(0, (1 << bits) - 1, lambda: int(ORIGINAL["getrandbits"](self, bits)))

    replace("randrange", randrange)
    replace("_randbelow", randbelow)
    replace("random", fraction)
    replace("getrandbits", getrandbits)


def begin() -> None:
    """Takes the harness's orders from stdin, and leaves that empty for the generator."""
    mode, seed, _, *given = os.pread(0, os.fstat(0).st_size, 0).decode().split()
    os.ftruncate(0, 0)
    seed_by_default(int(seed))
    if mode != "plain":
        tape = Tape(mode, list(map(int, given)))
        draw_through(tape)
        atexit.register(tape.write)
