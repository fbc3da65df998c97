"""Compiles the solution, and notes what running it needs: `ladder_build.py [FUNCTION ARITY]`."""

from __future__ import annotations

import ast
import builtins
import importlib
import marshal
import os
import re
import sys
import traceback

SOURCE = "ladder_solution.py"
TRACE_CALLS = {"start", "expand", "candidate", "discover", "found"}
# LeetCode imports each of these, and everything in it. Where two have a name, the first wins.
SUPPLIED = (
    "collections typing heapq bisect math itertools functools string operator copy random "
    "statistics datetime re io sys json"
)
SET_TYPE = r"\W*(?:typing\.)?(?:Abstract|Mutable|Frozen)?set\b"


class WithoutTracing(ast.NodeTransformer):
    """Removes trace calls, so that they cost nothing outside `ladder explain`."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        called = node.value.func if isinstance(node.value, ast.Call) else None
        if (
            isinstance(called, ast.Attribute)
            and isinstance(called.value, ast.Name)
            and called.value.id == "trace"
            and called.attr in TRACE_CALLS
        ):
            return ast.copy_location(ast.Pass(), node)
        return node


def has_own_trace(tree: ast.Module) -> bool:
    return any(
        (isinstance(node, ast.Name) and node.id == "trace" and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.arg) and node.arg == "trace")
        for node in ast.walk(tree)
    )


def imported_modules(tree: ast.Module) -> list[str]:
    """The standard modules that a fork server may load once, ahead of its children."""
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    standard = getattr(sys, "stdlib_module_names", SUPPLIED.split())
    return [name for name in names if name in standard and name not in ("this", "antigravity")]


def supplied_names(tree: ast.Module) -> list[tuple[str, str]]:
    """Each name that the solution mentions and LeetCode would supply, with its module."""
    mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    supplied = {"trace": "ladder"}
    for module in reversed(SUPPLIED.split()):
        names = vars(importlib.import_module(module))
        supplied.update({name: module for name in names.get("__all__", names)})
    supplied.update({module: module for module in SUPPLIED.split()})
    return sorted((name, supplied[name]) for name in mentioned - set(dir(builtins)) if name in supplied)


def plain(name: str) -> str:
    return name.replace("_", "").lower()


def find_function(tree: ast.Module, wanted: str) -> tuple[str, str, ast.FunctionDef | None]:
    """The owning class, if any, the function's name as spelt here, and its definition."""
    owners = [(node.name, node.body) for node in tree.body if isinstance(node, ast.ClassDef)]
    # Of two classes with one name, the later replaces the earlier.
    places = list({**dict(owners), "": tree.body}.items())
    places.sort(key=lambda place: place[0] != "Solution")
    defined = []
    for owner, body in places:
        for node in reversed(body):
            if isinstance(node, ast.FunctionDef):
                defined.append(node.name)
                if plain(node.name) == plain(wanted):
                    return owner, node.name, node
            elif isinstance(node, ast.Assign) and plain(ast.unparse(node.targets[0])) == plain(wanted):
                return owner, ast.unparse(node.targets[0]), None
    others = f"; it defines {', '.join(reversed(defined))}" if defined else ""
    sys.exit(f"{SOURCE}: no function is named {wanted}{others}")


def read_parameters(function: ast.FunctionDef, owner: str, arity: int, text: str) -> tuple[bool, list[int]]:
    """Whether a function outside any class still takes `self`, and which parameters are sets."""
    parameters = function.args.posonlyargs + function.args.args
    is_static = any(ast.unparse(mark) == "staticmethod" for mark in function.decorator_list)
    stray_self = not owner and bool(parameters) and parameters[0].arg == "self"
    parameters = parameters[stray_self or (bool(owner) and not is_static) :]
    fewest = len(parameters) - len(function.args.defaults)
    if not function.args.vararg and not fewest <= arity <= len(parameters):
        counts = f"takes {len(parameters)} parameters, but the problem has {arity}"
        sys.exit(f"{SOURCE}:{function.lineno}: {function.name} {counts}")

    def is_set(parameter: ast.arg) -> bool:
        if parameter.annotation:
            return bool(re.match(SET_TYPE, ast.unparse(parameter.annotation), re.IGNORECASE))
        name = parameter.arg
        in_docstring = re.search(rf":type {name}:{SET_TYPE}", ast.get_docstring(function) or "", re.IGNORECASE)
        in_comment = rf"@param(?:{SET_TYPE}\S*\s+{name}\b|\s+{name}, a set\b)"
        return bool(in_docstring or re.search(in_comment, text, re.IGNORECASE))

    return stray_self, [at for at, parameter in enumerate(parameters[:arity]) if is_set(parameter)]


def main() -> None:
    with open(SOURCE, encoding="utf-8") as file:
        text = file.read()
    try:
        tree = ast.parse(text, SOURCE)
        built: dict[str, object] = {"imports": imported_modules(tree)}
        if len(sys.argv) > 1:
            owner, name, definition = find_function(tree, sys.argv[1])
            shape = read_parameters(definition, owner, int(sys.argv[2]), text) if definition else (False, [])
            built.update(function=(owner, name, *shape), supplied=supplied_names(tree))
            if not os.path.exists("traced") and not has_own_trace(tree):
                tree = WithoutTracing().visit(tree)
        built["code"] = compile(tree, SOURCE, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    with open("built", "wb") as output:
        output.write(marshal.dumps(built))


main()
