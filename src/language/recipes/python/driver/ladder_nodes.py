"""Builds trees, linked lists and graphs from their rows, and turns them into rows again."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def supplied_class(name: str, links: list[str], has_list: bool) -> type:
    """The class as LeetCode defines it. It is made from text, so that it is as quick as a written one."""
    parameters = "".join(f", {link}=None" for link in links)
    default = " if {0} is not None else []" if has_list else ""
    fields = "".join(f"; self.{link} = {link}{default.format(link)}" for link in links)
    names: dict[str, type] = {}
    exec(f"class {name}:\n def __init__(self, val=0{parameters}): self.val = val{fields}", names)
    return names[name]


class Nodes:
    """The nodes of one call's input, each at its number."""

    def __init__(self, call: dict[str, Any], names: dict[str, Any]) -> None:
        self.call = call
        self.names = names
        self.given: list[Any] = []

    def build(self, value: Any, name: str, depth: int) -> Any:
        if depth:
            return [self.build(item, name, depth - 1) for item in value]
        [root], *rows = value
        given, kind = self.given, self.call["classes"][name]
        given += self.new_nodes(self.names[name], [row[1] for row in rows])
        # The number -1 then stands for no node.
        given.append(None)
        if kind["hasList"]:
            for row in rows:
                setattr(given[row[0]], kind["links"][0], [given[number] for number in row[2:]])
        else:
            for column, link in enumerate(kind["links"], 2):
                for row in rows:
                    setattr(given[row[0]], link, given[row[column]])
        found = given[root]
        given.pop()
        return found

    @staticmethod
    def new_nodes(node_class: Any, values: list[int]) -> list[Any]:
        try:
            return [node_class(value) for value in values]
        except TypeError:
            # The solution's own class wants more than a value.
            nodes = [object.__new__(node_class) for _ in values]
            for node, value in zip(nodes, values):
                node.val = value
            return nodes

    def rows(self, value: Any, name: str, depth: int) -> Any:
        if depth and isinstance(value, (list, tuple)):
            return [self.rows(item, name, depth - 1) for item in value]
        if value is None:
            return None
        if depth or not hasattr(value, "val"):
            return repr(value)
        kind = self.call["classes"][name]
        links, has_list = kind["links"], kind["hasList"]
        numbers = {id(node): number for number, node in enumerate(self.given)}
        rows: list[list[Any]] = [[numbers.setdefault(id(value), len(numbers)), len(self.given)]]
        most = len(self.given) + self.call["mostNewNodes"]
        queue, queued = [value], {id(value)}
        for node in queue:
            if len(rows) > most:
                break
            row = [numbers[id(node)], getattr(node, "val", None)]
            targets = [getattr(node, link, None) for link in links]
            for target in (targets[0] or ()) if has_list else targets:
                key = id(target)
                row.append(-1 if target is None else numbers.setdefault(key, len(numbers)))
                if target is not None and key not in queued:
                    queued.add(key)
                    queue.append(target)
            rows.append(row)
        return rows
