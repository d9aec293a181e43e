"""Make code count its own steps: each call, each pass of a loop, each item of a comprehension."""

import ast
from collections.abc import Callable
from typing import Any

from tttlib.guard.source import Node, at, changed, hook

Done = dict[ast.AST, Any]
Rewrite = Callable[[Any], Any]


def with_steps(node: Node, done: Done | None = None, also: Rewrite = lambda node: node) -> Node:
    """A copy of a tree that calls the guard's hooks.

    `done` remembers the parts already copied, and `also` may change each node further.

    >>> print(ast.unparse(with_steps(ast.parse("while x: pass"))).replace(r"'\\x00hooks'", "guard"))
    while x:
        guard.lap()
        pass
    """
    done = {} if done is None else done
    if node not in done:
        done[node] = also(_count(_with_steps_below(node, done, also)))
    counted: Node = done[node]
    return counted


def _with_steps_below(node: Any, done: Done, also: Rewrite) -> Any:
    fields: dict[str, Any] = {}
    for name in node._fields:
        value = getattr(node, name, None)
        if isinstance(value, list):
            new: Any = [with_steps(v, done, also) if isinstance(v, ast.AST) else v for v in value]
        else:
            new = with_steps(value, done, also) if isinstance(value, ast.AST) else value
        if new != value:
            fields[name] = new
    return changed(node, **fields) if fields else node


def _count(node: Any) -> Any:
    match node:
        case ast.For() if _may_grow(node):
            return _begin_with("timed_step", node)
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


def _may_grow(node: ast.AST) -> bool:
    """Might this statement, or one inside it, make a list or a text twice as long?"""
    match node:
        case ast.AugAssign(_, ast.Add(), ast.Constant()):
            return False
        case ast.AugAssign() | ast.Assign(_, ast.BinOp()):
            return True
        case ast.Expr(ast.Call(ast.Attribute(_, "extend"))):
            return True
    return any(map(_may_grow, [*getattr(node, "body", ()), *getattr(node, "orelse", ())]))


def _begin_with(name: str, node: Any) -> Any:
    return changed(node, body=[at(node, ast.Expr(hook(name, node))), *node.body])
