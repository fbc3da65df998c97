"""Finds the function or the class in a solution's syntax tree, and reads how it wants to be called."""

from __future__ import annotations

import ast
import re
import sys
from typing import Any

SOURCE = "ladder_solution.py"
SET_TYPE = r"\W*(?:typing\.|an? )?(?:Abstract|Mutable|Frozen)?set\b"
SET_METHODS = set(dir(set)) - set(dir(list)) - set(dir(dict))
LIST_METHODS = set(dir(list)) - set(dir(set))


def plain(name: str) -> str:
    return name.replace("_", "").lower()


Found = tuple[ast.stmt, str, ast.stmt]


def definitions(tops: list[ast.stmt]) -> list[Found]:
    """Each with the top-level statement that holds it, and its name. The last comes first, since it wins."""
    found: list[Found] = []
    for top in reversed(tops):
        for node in reversed(top.body) if isinstance(top, ast.ClassDef) else [top]:
            if isinstance(node, ast.FunctionDef):
                found.append((top, node.name, node))
            elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                found.append((top, node.targets[0].id, node))
    return found


def find_function(found: list[Found], wanted: str, owner: str) -> Found:
    def unlikeliness(entry: Found) -> tuple[bool, bool, bool]:
        top, name, node = entry
        return isinstance(node, ast.Assign), getattr(top, "name", "") != owner, name != wanted

    named = [entry for entry in found if plain(entry[1]) == plain(wanted)]
    if not named:
        defined = [name for _, name, node in reversed(found) if isinstance(node, ast.FunctionDef)]
        others = f"; it defines {', '.join(defined[:8])}" if defined else ""
        sys.exit(f"{SOURCE}: no function is named {wanted}{others}")
    return min(named, key=unlikeliness)


def note_repeats(judged: ast.stmt, rivals: list[ast.stmt]) -> None:
    others = sorted(node.lineno for node in rivals if node is not judged)
    with open("ladder_repeats", "w") as file:
        file.write(" ".join(map(str, [judged.lineno, *others[:20]])))


def is_set(parameter: ast.arg, function: ast.FunctionDef, text: str) -> bool:
    """By its annotation, or else by how it is used, or else by what the comments say."""
    if parameter.annotation:
        return bool(re.match(SET_TYPE, ast.unparse(parameter.annotation), re.IGNORECASE))
    name = parameter.arg
    methods, is_rebound = set(), False
    for node in ast.walk(function):
        if isinstance(node, ast.Assign):
            names = (part for target in node.targets for part in ast.walk(target))
            is_rebound |= any(isinstance(part, ast.Name) and part.id == name for part in names)
        elif isinstance(node, (ast.Attribute, ast.Subscript)) and ast.unparse(node.value) == name:
            methods.add(getattr(node, "attr", "__getitem__"))
    if not is_rebound and methods & (SET_METHODS | LIST_METHODS):
        return not methods & LIST_METHODS
    in_docstring = re.search(rf":type {name}:{SET_TYPE}", ast.get_docstring(function) or "", re.I)
    in_comment = rf"@param(?:{SET_TYPE}\S*\s+{name}\b|:?\s+{name}[,:]{SET_TYPE})"
    return bool(in_docstring or re.search(in_comment, text, re.IGNORECASE))


def read_parameters(function: ast.FunctionDef, is_method: bool, arity: int) -> list[ast.arg]:
    """Those that the problem's arguments go to."""
    parameters = function.args.posonlyargs + function.args.args
    is_static = any(ast.unparse(mark) == "staticmethod" for mark in function.decorator_list)
    parameters = parameters[is_method and not is_static :]
    fewest = len(parameters) - len(function.args.defaults)
    if not function.args.vararg and not fewest <= arity <= len(parameters):
        counts = f"takes {len(parameters)} parameters, but the problem has {arity}"
        sys.exit(f"{SOURCE}:{function.lineno}: {function.name} {counts}")
    return parameters[:arity]


def prepare_function(
    found: list[Found], text: str, function: dict[str, Any]
) -> tuple[ast.stmt, str, dict[str, object]]:
    top, name, definition = find_function(found, function["name"], "Solution")
    note_repeats(
        definition, [node for _, own, node in found if own == name and isinstance(node, ast.FunctionDef)]
    )
    owner = top.name if isinstance(top, ast.ClassDef) else None
    has_stray_self, sets = False, []
    if isinstance(definition, ast.FunctionDef):
        has_stray_self = not owner and [first.arg for first in definition.args.args[:1]] == ["self"]
        parameters = read_parameters(definition, bool(owner) or has_stray_self, len(function["params"]))
        sets = [at for at, parameter in enumerate(parameters) if is_set(parameter, definition, text)]
    method = name if owner or has_stray_self else None
    return top, owner or name, {"method": method, "has_stray_self": has_stray_self, "sets": sets}


def prepare_class(found: list[Found], call: dict[str, Any]) -> tuple[ast.stmt, str, dict[str, object]]:
    methods = [entry for entry in found if isinstance(entry[0], ast.ClassDef)]
    classes = list(dict.fromkeys(top for top, _, _ in methods))
    named = [top for top in classes if getattr(top, "name", "") == call["entry"]["name"]]
    top = named[0] if named else find_function(methods, call["methods"][0]["name"], "Solution")[0]
    note_repeats(top, named)
    # A method may come from a class that this one is derived from.
    own = methods if getattr(top, "bases", None) else [entry for entry in methods if entry[0] is top]
    names = [find_function(own, method["name"], getattr(top, "name", ""))[1] for method in call["methods"]]
    return (
        top,
        getattr(top, "name", ""),
        {"method": None, "has_stray_self": False, "sets": [], "names": names},
    )


def prepare_call(tree: ast.Module, text: str, call: dict[str, Any]) -> dict[str, object]:
    """Names the function or its class `ladder_entry`, which the rest of the file cannot rebind."""
    found = definitions(tree.body)
    top, name, how = (
        prepare_class(found, call) if call["methods"] else prepare_function(found, text, call["entry"])
    )
    needed = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
    last_needed = [node for node in tree.body if isinstance(node, needed) or node is top][-1]
    tree.body.insert(tree.body.index(top) + 1, ast.parse(f"ladder_entry = {name}").body[0])
    return {**how, "demo_starts_after": last_needed.end_lineno}
