"""Make code count its own steps: each call, each pass of a loop, each item of a comprehension."""

import ast
from typing import Any

from tttlib.guard.source import Node, at, changed, hook

Done = dict[ast.AST, Any]


def with_steps(node: Node, done: Done | None = None) -> Node:
    """A copy of a tree that calls the guard's hooks. `done` remembers the parts already copied.

    >>> print(ast.unparse(with_steps(ast.parse("while x: pass"))).replace(r"'\\x00hooks'", "guard"))
    while x:
        guard.lap()
        pass
    """
    done = {} if done is None else done
    if node not in done:
        done[node] = _count(_with_steps_below(node, done))
    counted: Node = done[node]
    return counted


def _with_steps_below(node: Any, done: Done) -> Any:
    fields: dict[str, Any] = {}
    for name in node._fields:
        value = getattr(node, name, None)
        if isinstance(value, list):
            new: Any = [with_steps(v, done) if isinstance(v, ast.AST) else v for v in value]
        else:
            new = with_steps(value, done) if isinstance(value, ast.AST) else value
        if new != value:
            fields[name] = new
    return changed(node, **fields) if fields else node


def _count(node: Any) -> Any:
    match node:
        case ast.FunctionDef() | ast.For():
            return _begin_with("step", node)
        case ast.While():
            return _begin_with("lap", node)
        case ast.ExceptHandler():
            return _begin_with("caught", node)
        case ast.Lambda():
            both = ast.BoolOp(ast.And(), [hook("step", node), node.body])
            return changed(node, body=at(node, both))
        case ast.comprehension():
            return changed(node, ifs=[hook("step", node.target), *node.ifs])
    return node


def _begin_with(name: str, node: Any) -> Any:
    return changed(node, body=[at(node, ast.Expr(hook(name, node))), *node.body])
