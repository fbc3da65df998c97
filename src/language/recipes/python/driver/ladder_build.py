"""Compiles the solution, and notes what running it needs. A function's call is described in a file."""

from __future__ import annotations

import sys

# A module of the user's own, which may be named `random`, must not be run here.
sys.path.append(sys.path.pop(0))

import ast
import builtins
import importlib.util
import io
import json
import marshal
import os
import py_compile
import site
import textwrap
import tokenize
import traceback
from typing import Any

from ladder_shape import SOURCE, prepare_call

TRACE_CALLS = {"start", "expand", "candidate", "discover", "relax", "estimate", "found"}
# LeetCode imports each of these, and everything in it. Where two have a name, the first wins.
SUPPLIED = (
    "collections typing heapq bisect math itertools functools string operator copy random "
    "statistics datetime re io sys json"
)
SORTED_CONTAINERS = {"SortedList", "SortedKeyList", "SortedDict", "SortedSet", "sortedcontainers"}
LEETCODE_PACKAGES = {"sortedcontainers", "numpy"}
CALL_FILE = "ladder_call.json"
DRIVER_MODULES = [name for name in ("ladder_usage.py", "ladder_nodes.py") if os.path.exists(name)]


def is_inert(argument: ast.expr) -> bool:
    """Whether evaluating it runs none of the solution's code. Even `seen[node]` may add a key."""
    if isinstance(argument, (ast.Tuple, ast.List)):
        return all(map(is_inert, argument.elts))
    return isinstance(argument, (ast.Name, ast.Constant))


class WithoutTracing(ast.NodeTransformer):
    """Removes the trace calls that can have no effect outside `ladder explain`."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        call = node.value
        if (
            isinstance(call, ast.Call)
            and isinstance(call.func, ast.Attribute)
            and isinstance(call.func.value, ast.Name)
            and call.func.value.id == "trace"
            and call.func.attr in TRACE_CALLS
            and not call.keywords
            and all(map(is_inert, call.args))
        ):
            return ast.copy_location(ast.Pass(), node)
        return node


def binds_own_trace(node: ast.AST) -> bool:
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        is_ours = getattr(node, "module", None) == "ladder"
        return not is_ours and any((alias.asname or alias.name) == "trace" for alias in node.names)
    if isinstance(node, ast.Name):
        return node.id == "trace" and isinstance(node.ctx, ast.Store)
    if isinstance(node, ast.arg):
        return node.arg == "trace"
    return isinstance(node, (ast.ClassDef, ast.FunctionDef)) and node.name == "trace"


def read_imports(tree: ast.Module) -> dict[str, object]:
    """The standard modules that a fork server may load ahead of its children, and whether that is all."""
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    standard = set(getattr(sys, "stdlib_module_names", SUPPLIED.split())) - {"this", "antigravity"}
    return {
        "imports": [name for name in names if name in standard],
        "needs_packages": any(name.partition(".")[0] not in standard | {"ladder"} for name in names),
    }


def supplied_names(tree: ast.Module) -> list[tuple[str, str]]:
    """Each name that the solution mentions and LeetCode would supply, with its module."""
    mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    supplied = {"trace": "ladder"}
    for module in reversed(SUPPLIED.split()):
        names = vars(importlib.import_module(module))
        supplied.update(dict.fromkeys(names.get("__all__", names), module))
    supplied.update({module: module for module in SUPPLIED.split()})
    return sorted((name, supplied[name]) for name in (mentioned & set(supplied)) - set(dir(builtins)))


def require_package(name: str) -> None:
    """LeetCode has the package, so a function that needs it is not at fault where it is missing."""
    site.main()
    if not importlib.util.find_spec(name):
        advice = f"`{sys.executable} -m pip install {name}`, without --user, or your system's package"
        sys.exit(f"not installed: it uses {name}; install that with {advice}")


def imported_packages(tree: ast.Module) -> set[str]:
    """One inside a `try` or a function may never be needed."""
    modules = [alias.name for node in tree.body if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "" for node in tree.body if isinstance(node, ast.ImportFrom)]
    return {module.partition(".")[0] for module in modules}


def sorted_containers(tree: ast.Module) -> list[tuple[str, str]]:
    """The names that it takes for granted from `sortedcontainers`, as LeetCode lets it."""
    nodes = list(ast.walk(tree))
    mentioned = {node.id for node in nodes if isinstance(node, ast.Name)}
    defined = {node.name for node in nodes if isinstance(node, (ast.ClassDef, ast.FunctionDef))}
    defined |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    defined |= {alias.name for node in imports for alias in node.names}
    wanted = sorted((mentioned - defined) & SORTED_CONTAINERS)
    if wanted:
        require_package("sortedcontainers")
    return [(name, "sortedcontainers") for name in wanted]


def prepare_supplies(tree: ast.Module, call: dict[str, Any], built: dict[str, object]) -> None:
    functions = [call["entry"], *call["methods"]]
    passed = {shape["class"] for one in functions for shape in [*one["params"], one["result"]] if shape}
    mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for package in sorted(imported_packages(tree) & LEETCODE_PACKAGES):
        require_package(package)
    from_package = sorted_containers(tree)
    built["supplied"] = supplied_names(tree) + from_package
    built["needs_packages"] = built["needs_packages"] or bool(from_package)
    built["node_classes"] = [name for name in call["classes"] if name in passed | mentioned]
    built["has_nodes"] = bool(passed)


def check_as_script(written: bytes) -> None:
    """Python is stricter with a file that it runs than with text that it compiles, so it is asked."""
    import subprocess

    # The last line is refused only after the whole file has been read, and then nothing runs.
    trial = os.path.join(os.environ["TMPDIR"], SOURCE)
    with open(trial, "wb") as file:
        file.write(written + b"\nreturn\n")
    complaint = subprocess.run([sys.executable, "-IS", trial], capture_output=True, check=False).stderr
    if b"outside function" not in complaint:
        sys.exit(complaint.decode(errors="replace").replace(trial, SOURCE))


def read_source(is_function: bool) -> str:
    """In the encoding that it declares. A function is pasted, so its comments may be in any."""
    with open(SOURCE, "rb") as file:
        written = file.read()
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(written.decode(errors="replace").encode()).readline)
        return io.TextIOWrapper(io.BytesIO(written), encoding).read()
    except UnicodeDecodeError:
        if not is_function:
            check_as_script(written)
        text = io.TextIOWrapper(io.BytesIO(written), "utf-8", "replace").read()
    tree = ast.parse(textwrap.dedent(text), SOURCE)
    docstrings = [node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and "\ufffd" in str(node.value) and node not in docstrings:
            advice = "save the file as UTF-8, or declare its encoding"
            sys.exit(f"{SOURCE}:{node.lineno}: this text is not UTF-8; {advice}")
    return text


def compile_modules() -> None:
    """So that no run is charged for it. A module that does not compile may never be imported."""
    with open("ladder_modules", encoding="utf-8") as file:
        for module in file.read().splitlines() + DRIVER_MODULES:
            unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile(module, quiet=2, invalidation_mode=unchecked)


def main() -> None:
    is_function = os.path.exists(CALL_FILE)
    try:
        text = read_source(is_function)
        # A method that was copied out of its class is still indented.
        tree = ast.parse(textwrap.dedent(text) if is_function else text, SOURCE)
        built = read_imports(tree)
        if is_function:
            with open(CALL_FILE, encoding="utf-8") as file:
                call = built["call"] = json.load(file)
            built.update(prepare_call(tree, text, call))
            prepare_supplies(tree, call, built)
        if os.path.exists("ladder_untraced") and not any(map(binds_own_trace, ast.walk(tree))):
            tree = WithoutTracing().visit(tree)
        built["code"] = compile(tree, SOURCE, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    with open("built", "wb") as output:
        output.write(marshal.dumps(built))
    compile_modules()


main()
