"""Runs a Python program that reads stdin: once, or as a fork server, once for each input."""

import gc
import io
import os
import sys

from ladder_load import CALLS, DONE, GO, built, new_module, report, start_debugger

# This module must stay referenced after the program has taken its name.
driver = sys.modules["__main__"]
debugger = start_debugger()

# The harness runs a program that passes this limit again without it, and warns. The driver's own
# frames come on top of Python's usual 1,000.
if os.environ.pop("LADDER_PLAIN_RECURSION", None) and not built["may_hide_recursion_error"]:
    sys.setrecursionlimit(1003)


is_generator = os.environ.pop("LADDER_GENERATOR", None)
if is_generator:
    import ladder_draws


def run(names: "dict[str, object]") -> object:
    """Gives what to exit with."""
    if is_generator:
        ladder_draws.begin()
    try:
        if debugger:
            debugger.run(built["code"], names)
        else:
            exec(built["code"], names)
    except SystemExit as request:
        return request.code
    except BaseException as error:
        report(error)
        return 1
    return 0


def flush_files() -> None:
    # Objects from before the fork are frozen, so this lists only the files that the program opened.
    opened = [one for one in gc.get_objects() if type(one) in (io.TextIOWrapper, io.BufferedWriter)]
    for stream in (sys.stdout, sys.__stdout__, *opened):
        try:
            if stream:
                stream.flush()
        except ValueError:
            # It has been closed, or detached from its buffer.
            continue


def run_and_vanish() -> None:
    """Does what the interpreter's own exit would do for a program, at a tenth of the cost."""
    code = run(new_module("__main__"))
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()
    flush_files()
    # The collector calls each `__del__` while the program's names still stand, and those may print.
    del sys.modules["__main__"]
    gc.collect()
    flush_files()
    os._exit(code if isinstance(code, int) else int(code is not None))


def serve() -> None:
    import ctypes
    import struct

    set_parent_death_signal, kill, set_seccomp, by_filter = 1, 9, 22, 2
    own_pid = struct.pack("I", 0x7FEDCBA9)
    prctl = ctypes.CDLL(None).prctl
    steps = ctypes.create_string_buffer(4096)
    for module in built["imports"]:
        try:
            __import__(module)
        except ImportError:
            continue
    # Or each child's collector would touch, and so copy, every page.
    gc.freeze()
    while os.read(GO, 1):
        # It holds the length of a seccomp filter, the filter, and arguments that each end in a zero.
        calls = os.pread(CALLS, os.fstat(CALLS).st_size, 0)
        end = 8 + struct.unpack_from("Q", calls)[0]
        program = calls[8:end]
        sys.argv[1:] = calls[end:].decode().split("\0")[:-1]
        header = struct.pack("HP", len(program) // 8, ctypes.addressof(steps))
        child = os.fork()
        if child == 0:
            try:
                os.closerange(CALLS, DONE + 1)
                steps.raw = program.replace(own_pid, struct.pack("I", os.getpid()))
                prctl(set_parent_death_signal, kill)
                if not program or prctl(set_seccomp, by_filter, header) == 0:
                    run_and_vanish()
            finally:
                os._exit(126)
        _, status, used = os.wait4(child, 0)
        micros = int((used.ru_utime + used.ru_stime) * 1e6)
        os.write(DONE, struct.pack("3q", status, micros, used.ru_maxrss))


if os.environ.pop("LADDER_SERVER", None):
    serve()
else:
    raise SystemExit(run(new_module("__main__")))
