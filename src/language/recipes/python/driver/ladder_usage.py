"""The ways to use a solution: a function once, a class through many calls, and a codec."""

from __future__ import annotations

import json

from ladder_load import built

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CALL = built["call"]


FINISHED = {list, tuple, str, set, frozenset}


def produced(value: Any, depth: int) -> Any:
    """Runs the generators and other iterators in a result, so that their work is on the clock."""
    if type(value) not in FINISHED and hasattr(value, "__iter__") and not hasattr(value, "tolist"):
        value = value if isinstance(value, str) else list(value)
    if (
        depth > 1
        and type(value) in (list, tuple)
        and (depth > 2 or not FINISHED.issuperset(map(type, value)))
    ):
        return [produced(item, depth - 1) for item in value]
    return value


def as_plain(value: Any) -> object:
    """For what JSON does not know: sets, deques, generators, numpy values."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if hasattr(value, "__iter__") else repr(value)


encode = json.JSONEncoder(allow_nan=False, default=as_plain, separators=(",", ":")).encode


def to_json(answer: object) -> str:
    if type(answer) is int:
        return str(answer)
    try:
        return encode(answer)
    except ValueError:
        # JSON has no NaN or infinity, so they go as words.
        return encode(json.loads(json.dumps(answer, default=as_plain), parse_constant=str))


class Once:
    """`prepare` and `reply` are off the clock, and `run` is on it."""

    def __init__(self, entry: Any, nodes: Any) -> None:
        self.entry = entry
        self.nodes = nodes
        self.run = entry
        self.depth: int = CALL["entry"]["resultDepth"]

    def build(self, function: dict[str, Any], arguments: list[Any]) -> None:
        for at, shape in enumerate(function["params"]):
            if shape:
                arguments[at] = self.nodes.build(arguments[at], shape["class"], shape["depth"])

    def write(self, value: Any, shape: dict[str, Any] | None) -> str:
        return to_json(self.nodes.rows(value, shape["class"], shape["depth"]) if shape else value)

    def prepare(self, arguments: list[Any]) -> None:
        for at in built["sets"]:
            arguments[at] = set(arguments[at])
        if self.nodes:
            self.build(CALL["entry"], arguments)

    def reply(self, result: Any, arguments: list[Any]) -> str:
        entry, at = CALL["entry"], CALL["sentBack"]
        text = "null" if entry["isVoid"] else self.write(result, entry["result"])
        return text if at is None else f"[{text},{self.write(arguments[at], entry['params'][at])}]"


class Calls(Once):
    def __init__(self, entry: Any, nodes: Any) -> None:
        super().__init__(entry, nodes)
        self.run = self.make_calls
        # A method's list is written, and so produced, as soon as it is returned.
        self.depth = 0

    def prepare(self, arguments: list[Any]) -> None:
        self.build(CALL["entry"], arguments)
        arguments[-1] = [(call[0], call[1:]) for call in arguments[-1]]
        for method, own in arguments[-1] if self.nodes else ():
            self.build(CALL["methods"][method], own)

    def make_calls(self, *arguments: Any) -> list[Any]:
        instance = self.entry(*arguments[:-1])
        methods = [
            self.bound(instance, name, method) for name, method in zip(built["names"], CALL["methods"])
        ]
        return [methods[method](*own) for method, own in arguments[-1]]

    def bound(self, instance: Any, name: str, method: dict[str, Any]) -> Any:
        function = getattr(instance, name)
        if not method["resultMayChange"]:
            return function
        return lambda *arguments: self.write(function(*arguments), method["result"])

    def reply(self, result: Any, arguments: list[Any]) -> str:
        parts = []
        for (at, _), own in zip(arguments[-1], result):
            method = CALL["methods"][at]
            text = "null" if method["isVoid"] else own if method["resultMayChange"] else to_json(own)
            parts.append(f"{at},{text}")
        return f"[{','.join(parts)}]"


class Half(Once):
    """One method of a codec. The other runs in another process."""

    def __init__(self, entry: Any, nodes: Any) -> None:
        super().__init__(entry, nodes)
        self.run = lambda argument: getattr(entry(), built["names"][0])(argument)
        self.depth = CALL["methods"][0]["resultDepth"]

    def prepare(self, arguments: list[Any]) -> None:
        self.build(CALL["methods"][0], arguments)

    def reply(self, result: Any, arguments: list[Any]) -> str:
        return self.write(result, CALL["methods"][0]["result"])


class RoundTrip(Half):
    def __init__(self, entry: Any, nodes: Any) -> None:
        super().__init__(entry, nodes)
        self.run = self.there_and_back
        self.depth = 1 + CALL["methods"][1]["resultDepth"]

    def there_and_back(self, argument: Any) -> tuple[Any, Any]:
        there, back = built["names"]
        instance = self.entry()
        encoded = getattr(instance, there)(argument)
        return encoded, getattr(instance, back)(encoded)

    def reply(self, result: Any, arguments: list[Any]) -> str:
        parts = (self.write(own, method["result"]) for own, method in zip(result, CALL["methods"]))
        return f"[{','.join(parts)}]"


USAGES = {"once": Once, "calls": Calls, "half": Half, "round trip": RoundTrip}
