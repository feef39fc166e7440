"""Which variable each name in a program means, and which variables a cut leaves with no value."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Mention(NamedTuple):
    node: ast.AST
    name: str
    variable: str  # "x" is a global, "draw.x" is local to draw(), and ".x" is any object's x


def words(node: ast.AST) -> list[str]:
    """Every name in the node itself, not counting the nodes inside it."""
    fields = [] if isinstance(node, ast.Constant) else [value for _, value in ast.iter_fields(node)]
    items = [item for field in fields for item in (field if isinstance(field, list) else [field])]
    return [word for item in items if isinstance(item, str) for word in item.split(".")]


def bound_by(node: ast.AST) -> str | None:
    """The variable that the node makes, if any."""
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return name
        case ast.alias():
            return node.asname or node.name.split(".")[0]
    return getattr(node, "name", None) or getattr(node, "rest", None)  # def, except, a pattern


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes inside this one, but not those that belong to an inner scope."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, Definition | ast.Lambda | ast.comprehension):
            yield from own_nodes(child)


def mentions(node: ast.AST, scope: dict[str, str], path: str = "") -> Iterator[Mention]:
    """Each name in the node, with the variable that it means. `scope` holds those not global."""
    for name in words(node):
        if isinstance(node, ast.Attribute):
            yield Mention(node, name, "." + name)
        elif name == bound_by(node) or isinstance(node, ast.Name | ast.Global | ast.Nonlocal):
            yield Mention(node, name, scope.get(name, name))
        else:
            yield Mention(node, name, "")  # no variable, like the `end` in print(end="")
    inner = dict(scope)
    if isinstance(node, Comprehension):
        targets = [part for loop in node.generators for part in ast.walk(loop.target)]
        inner |= dict.fromkeys(filter(None, map(bound_by, targets)), "")
    elif isinstance(node, Definition | ast.Lambda):
        path += getattr(node, "name", "lambda") + "."
        if isinstance(node, Function | ast.Lambda):  # a method does not see its class's variables
            inner = {name: meant for name, meant in scope.items() if not meant.startswith(".")}
        own = list(own_nodes(node))
        local = set(filter(None, map(bound_by, own)))
        local -= {name for part in own if isinstance(part, ast.Nonlocal) for name in part.names}
        inner |= {name: ("." if isinstance(node, ast.ClassDef) else path) + name for name in local}
        inner |= {name: name for part in own if isinstance(part, ast.Global) for name in part.names}
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.arguments):  # a parameter is inside, but its default is outside
            for part in ast.iter_child_nodes(child):
                yield from mentions(part, inner if isinstance(part, ast.arg) else scope, path)
        else:
            outside = isinstance(node, Definition) and child not in node.body
            yield from mentions(child, scope if outside else inner, path)


def given_values(tree: ast.AST) -> set[str]:
    """The variables that get a value. `x += 1` and `x = x + 1` need one already."""
    updates: set[ast.AST] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.AugAssign):
            updates.add(node.target)
        elif isinstance(node, ast.Assign):
            read = {part.id for part in ast.walk(node.value) if isinstance(part, ast.Name)}
            parts = [part for target in node.targets for part in ast.walk(target)]
            updates.update(part for part in parts if bound_by(part) in read)
    return {
        variable
        for node, _, variable in mentions(tree, {})
        if node not in updates
        and (bound_by(node) or isinstance(getattr(node, "ctx", None), ast.Store))
    }


def lost_between(before: ast.Module, after: ast.Module) -> set[str]:
    """The variables that had a value before the cut, and have none after it."""
    still_given = given_values(after)
    lost = given_values(before) - still_given - {""}
    # An attribute may also come from a library, so it counts only if a class that stays made it.
    classes = {node.name for node in ast.walk(after) if isinstance(node, ast.ClassDef)}
    ours = set()
    for node in ast.walk(before):
        if isinstance(node, ast.ClassDef) and node.name in classes:
            ours |= {f".{name}" for part in own_nodes(node) if (name := bound_by(part))}
            for part in ast.walk(node):
                match part:
                    case ast.Attribute(ast.Name("self"), name, ast.Store()) if not node.bases:
                        ours.add("." + name)
    return {variable for variable in lost if variable in ours or not variable.startswith(".")}
