"""Make faulty answers by machine: every change of one word, sign or test in an answer."""

import ast
import copy
from itertools import zip_longest

SWAPS = [
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.Div, ast.FloorDiv),
    (ast.And, ast.Or),
    ("max", "min", "sum"),
    ("any", "all"),
    ("turn", "winner"),
    ("rows", "cols"),
    ("X", "O"),
    ("alpha", "beta"),
    ("row", "col"),
]


def mutants(source):
    """Each as the line that was changed, and the new source."""
    tree = ast.parse(ast.unparse(ast.parse(source)))
    for number, node in enumerate(ast.walk(tree)):
        for field, value in _changes(node):
            changed = copy.deepcopy(tree)
            setattr(list(ast.walk(changed))[number], field, value)
            text = ast.unparse(changed) + "\n"
            pairs = zip_longest(text.splitlines(), ast.unparse(tree).splitlines())
            yield next(n for n, (new, old) in enumerate(pairs, 1) if new != old), text


def _changes(node):
    match node:
        case ast.BoolOp(_, values):
            yield from (("values", [v for v in values if v is not out] * 2) for out in values)
        case ast.If():
            yield "test", ast.Constant(False)
        case ast.Call(ast.Name("set" | "abs" | "reversed" as name)):
            yield "func", ast.Name("float" if name == "abs" else "list")
    match node:
        case ast.Compare(_, ops):
            for place, op in enumerate(ops):
                for other in _others(type(op)):
                    yield "ops", [*ops[:place], other(), *ops[place + 1 :]]
        case ast.BinOp(op=op) | ast.BoolOp(op) | ast.AugAssign(op=op):
            yield from (("op", other()) for other in _others(type(op)))
        case ast.UnaryOp(ast.USub()):
            yield "op", ast.UAdd()
        case ast.Name(name, ast.Load()):
            yield from (("id", other) for other in _others(name))
        case ast.Attribute(_, name):
            yield from (("attr", other) for other in _others(name))
        case ast.Constant(bool(truth)):
            yield "value", not truth
        case ast.Constant(int(number)):
            yield from (("value", other) for other in (number + 1, number - 1) if other >= 0)
        case ast.Constant(str(text)):
            yield from (("value", other) for other in _others(text))


def _others(item):
    return [other for group in SWAPS if item in group for other in group if other != item]
