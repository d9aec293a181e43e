"""Edits that write something new: a longer or shorter expression, a step, a test or a guard."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from tttlib.checks.locating import trees
from tttlib.checks.locating.edits.edit import Edit, insertion
from tttlib.checks.locating.edits.vocabulary import Term, fits_as_key, terms
from tttlib.checks.locating.kinds import MAIN, Kind, alike, may_be, part
from tttlib.checks.locating.scene import Scene
from tttlib.checks.locating.trees import EXITS, LOOPS, block, make, named, number_in
from tttlib.guard.source import changed

WRAPPERS = {
    "number": ["A + 1", "A - 1", "abs(A)", "2 * A", "1 - A", "100 * A"],
    "list": [
        *("list(A)", "list(set(A))", "sorted(A)", "A[::-1]", "len(A)", "range(len(A))", "A[0]"),
        *("A[-1]", "A[1]", "A[1:]", "A[:-1]", "max(A)", "min(A)", "sum(A)", "tuple(A)"),
        *("enumerate(A)", "sum(A) / len(A)", "[list(each) for each in A]", "[A]"),
    ],
    "dict": ["A.values()", "A.items()", "dict(A)", "max(A, key=A.get)", "len(A)"],
    "text": ["int(A)", "list(A)", "[A]", "'O' if A == 'X' else 'X'"],
    "whole": ["str(A)", "range(A)", "[A]"],
    "board": ["A.cells", "A.id", "A.moves", "A.winner", "A.turn", "list(A.cells)"],
    "truth": ["int(A)"],
}
STEPS = {
    "number": ["A += 1", "A -= 1", "A = 0", "A = 1", "A = -A"],
    "truth": ["A = True", "A = False", "A = not A"],
    "mark": ["A = 'O' if B == 'X' else 'X'"],
    "list": ["A = []", "A = list(B)", "B.pop()", "B.reverse()"],
}


def reshaping_edits(scene: Scene) -> Iterator[Edit]:
    """Wrap an expression in a little more, or take some of it away."""
    for node in scene.expressions:
        if not scene.program.is_called(node) and scene.program.units[node].source:
            for kind, cost, new in (*_wrapped(scene, node), *_trimmed(node), *_calls(scene, node)):
                yield Edit(kind, cost, {node: new})
        yield from _missing_items(scene, node)
    yield from longer_keys(scene)
    for node in scene.program.nodes(ast.Slice):
        for field, text in product(("lower", "upper", "step"), ("None", "1", "-1", "2", "3")):
            yield Edit("wrong-constant", 1.9, {node: changed(node, **{field: make(text)})})
    for node in scene.program.nodes(ast.comprehension):
        for test in node.ifs:
            yield Edit(
                "needless-code",
                1.8,
                {test: make("True")},
                f"On line {test.lineno}, take away the `if` part.",
            )


def _wrapped(scene: Scene, node: Any) -> Iterator[tuple[str, float, Any]]:
    kind = scene.kind(node)
    if scene.program.is_test(node) and may_be(kind, "number"):
        yield "wrong-test", 0.9, make("A is not None", A=node)
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield "wrong-test", 0.9, make("A is None", A=node.operand)
    if isinstance(node, ast.Compare) and "text" in scene.kind(node.comparators[-1]):
        ops, sides = [*node.ops, ast.NotEq()], [*node.comparators, make("'.'")]
        yield "wrong-test", 1.8, changed(node, ops=ops, comparators=sides)
    for text in (
        ("A // 3", "A % 3", "A % 2") if isinstance(node, ast.Name) and "whole" in kind else ()
    ):
        yield "wrong-value", 2.1, make(text, A=node)
    for word in [] if isinstance(node, ast.Constant) else sorted(kind & {*WRAPPERS}):
        for place, text in enumerate(WRAPPERS[word]):
            if scene.allows(text.rpartition(".")[2].strip(")")):
                yield "wrong-value", 1.8 + min(place, 10) / 30, make(text, A=node)
    for term in terms(scene, node):
        parts = {"A": node, "B": term.node}
        if "number" in kind and "sign" in term.kind:
            yield "wrong-sign", 1.6 + term.cost, make("B * A", **parts)
            yield "wrong-sign", 1.9 + term.cost, make("-B * A", **parts)
        elif "number" in kind and "number" in term.kind and term.cost == 0:
            for text in ("A * B", "A + B", "A - B", "A / B"):
                if getattr(node, "id", None) != term.node.id:
                    yield "wrong-value", 2.1, make(text, **parts)
        if isinstance(node, ast.Constant) and "whole" in kind & term.kind and term.cost <= 0.3:
            for cost, text in ((1.7, "B"), (2, "B - 1"), (2, "B + 1")):
                yield "wrong-constant", cost + term.cost, make(text, **parts)
        if term.cost <= 0.3 and not isinstance(node, ast.Constant):
            if fits_as_key(term.kind, kind):
                yield "wrong-value", 1.8 + term.cost, make("B[A]", **parts)
            if fits_as_key(kind, term.kind):
                yield "wrong-value", 1.9 + term.cost, make("A[B]", **parts)
            if "board" in kind and "whole" in term.kind:
                yield "wrong-value", 1.8 + term.cost, make("A.play(B)", **parts)
            if "list" in term.kind and part(term.kind) & kind & MAIN:
                yield "wrong-value", 2.1 + term.cost, make("B.index(A)", **parts)
            if isinstance(node, ast.Compare) and "list" in term.kind:
                yield from _all_indexed(scene, node, term)
            if (
                "list" in kind
                and "item whole" in term.kind
                and isinstance(node, ast.Name | ast.Attribute)
            ):
                yield "wrong-value", 2.1 + term.cost, make("[A[each] for each in B]", **parts)
        if isinstance(node, ast.Compare) and alike(scene.kind(node.comparators[-1]), term.kind):
            if (
                term.cost <= 0.3
                and "text" in term.kind
                and isinstance(node.ops[-1], ast.Eq | ast.NotEq)
            ):
                turned = ast.Eq() if isinstance(node.ops[-1], ast.NotEq) else ast.NotEq()
                ops, sides = [*node.ops[:-1], turned], [*node.comparators[:-1], term.node]
                yield "wrong-comparison", 1.9 + term.cost, changed(node, ops=ops, comparators=sides)


def _all_indexed(scene: Scene, node: Any, table: Term) -> Iterator[tuple[str, float, Any]]:
    """It compares places, where it should compare what is in them."""
    sides = [node.left, *node.comparators]
    places = [s for s in sides if "whole" in scene.kind(s) and not isinstance(s, ast.Constant)]
    if len(places) > 1:
        left, *rest = (make("B[A]", A=s, B=table.node) if s in places else s for s in sides)
        yield "wrong-value", 1.9, changed(node, left=left, comparators=rest)


def _trimmed(node: Any) -> Iterator[tuple[str, float, Any]]:
    match node:
        case ast.BinOp(one, _, other) | ast.IfExp(_, one, other):
            yield from (("wrong-value", 1.6, each) for each in (one, other))
        case ast.BoolOp(_, values):
            for value in values:
                rest = [each for each in values if each is not value]
                yield "wrong-test", 1.6, changed(node, values=rest) if rest[1:] else rest[0]
        case ast.Subscript(one, other):
            yield from (
                ("wrong-value", 1.7, e) for e in (one, other) if not isinstance(e, ast.Slice)
            )
        case ast.Attribute(owner) | ast.Compare(owner) | ast.List([owner]):
            yield "wrong-value", 1.8, owner
        case ast.Call(function, arguments):
            owners = [function.value] if isinstance(function, ast.Attribute) else []
            kept = [each for each in arguments + owners if not isinstance(each, ast.Starred)]
            yield from (("wrong-value", 1.7, each) for each in [*kept, function])
    match node:
        case ast.BinOp(ast.List([item]), ast.Mult(), times):
            yield "wrong-value", 1.5, make("[A for _ in range(B)]", A=item, B=times)
            yield "wrong-value", 1.6, make("[list(A) for _ in range(B)]", A=item, B=times)
        case ast.Subscript(table, key) if not isinstance(key, ast.Slice):
            yield "wrong-value", 1.9, make("A.get(B, 0)", A=table, B=key)


def _calls(scene: Scene, node: Any) -> Iterator[tuple[str, float, Any]]:
    """An argument too many, or too few."""
    if not isinstance(node, ast.Call):
        return
    kind, given = "wrong-argument", node.args
    for place in range(len(given)):
        yield kind, 1.6, changed(node, args=given[:place] + given[place + 1 :])
    for keyword in node.keywords:
        yield kind, 1.6, changed(node, keywords=[k for k in node.keywords if k is not keyword])
    own = [term.node for term in terms(scene, node) if term.cost == 0]
    for place, extra in product(range(len(given) + 1), [*own, make("0"), make("1"), make("-1")]):
        yield kind, 1.7, changed(node, args=[*given[:place], extra, *given[place:]])
    if ast.unparse(node.func).endswith(("max", "min", "sorted", ".sort")):
        tables = [t.node for t in terms(scene, node) if t.cost == 0 and t.kind & {"list", "dict"}]
        options = [make("f(reverse=True)"), make("f(default=0)")]
        for call in options + [make("f(key=lambda each: A[each])", A=table) for table in tables]:
            yield kind, 1.7, changed(node, keywords=[*node.keywords, *call.keywords])


def longer_keys(scene: Scene) -> Iterator[Edit]:
    """A memo's key leaves out something that the result depends on."""
    program, groups = scene.program, defaultdict(list)
    for node in scene.expressions:
        match program.parents[node]:
            case ast.Subscript(table, key) | ast.Compare(key, [ast.In() | ast.NotIn()], [table]):
                if key is node and "dict" in scene.kind(table) and program.units[node].source:
                    groups[ast.unparse(table), ast.unparse(key)].append(node)
    for keys in groups.values():
        names = list(scene.own_variables(keys[0]))[:5]
        for extra in [*combinations(names, 1), *combinations(names, 2)] if keys[1:] else ():
            longer = {key: make(f"A, {', '.join(extra)}", A=key) for key in keys}
            yield Edit("key-too-short", 1.9 + len(extra) / 10, longer)
            for node in scene.program.nodes(ast.Assign):  # the key may be made in one place
                if ast.unparse(node.targets[0]) == ast.unparse(keys[0]):
                    longer = {node.value: make(f"A, {', '.join(extra)}", A=node.value)}
                    yield Edit("key-too-short", 1.5 + len(extra) / 10, longer)


def _missing_items(scene: Scene, node: Any) -> Iterator[Edit]:
    """A line, a direction, a cell or a mark has been left out of a list, or put in by mistake."""
    if not isinstance(node, ast.List | ast.Tuple | ast.Set) or len(node.elts) > 12:
        return
    first = node.elts[0] if node.elts else None
    size = len(getattr(first, "elts", ()))
    extras: list[object] = []
    if size == 3:
        extras += scene.exercise.all_cases[0].board.lines[:8]
    elif size == 2:
        extras += [*product((0, 1, -1), repeat=2), (0, 8), (8, 0), (2, 6), (6, 2)]
    elif first is not None and number_in(first) is not None:
        extras += range(-1, 9)
    elif isinstance(first, ast.Constant):
        extras += ["X", "O", ".", None]
    made = [make(repr(extra)) for extra in extras]
    if size and first is not None:
        made = [changed(first, elts=each.elts) for each in made]
    if scene.program.units[node].source and not size and not extras:
        made += [term.node for term in terms(scene, node) if term.cost == 0]
    for extra in made:
        yield Edit("missing-item", 1.8, {node: changed(node, elts=[*node.elts, extra])})
    for item in node.elts:
        rest = [each for each in node.elts if each is not item]
        yield Edit("needless-code", 1.8, {node: changed(node, elts=rest)}, places=(item,))


def step_edits(scene: Scene) -> Iterator[Edit]:
    """Add one simple statement."""
    for owner, body, place, site in scene.gaps:
        is_at_edge = place in (0, len(body))
        for cost, new in _steps(scene, owner, site, place == len(body)):
            yield insertion("missing-update", cost + 0.1 * (not is_at_edge), body, place, new)
    for node in scene.program.nodes(ast.If):
        for cost, new in [] if node.orelse else _steps(scene, node, node, is_last=True):
            yield Edit("missing-update", cost + 0.05, {node: [changed(node, orelse=new)]})


def _steps(scene: Scene, owner: Any, site: Any, is_last: bool) -> Iterator[tuple[float, list[Any]]]:
    own = [Term(named(name), kind, 0) for name, kind in scene.own_variables(site).items()]
    for one in own:
        for text in (text for word in sorted(one.kind & {*STEPS}) for text in STEPS[word]):
            yield 2.0, block(text, A=one.node, B=one.node)
        for other in own:
            for cost, text in _steps_between(one.kind, other.kind) if one is not other else ():
                yield cost, block(text, A=one.node, B=other.node, C=one.node)
    visible = {*scene.variables(site)}
    for statement in scene.statements:
        is_simple = isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr)
        if is_simple and set(trees.names_in(statement, ctx=ast.Store)) <= {t.node.id for t in own}:
            if (
                visible & {*trees.names_in(statement)}
                and scene.program.units[statement] is scene.program.units[site]
            ):
                yield 2.2, [statement]
    tables = [t for t in terms(scene, site) if t.cost == 0 and "dict" in t.kind]
    for table, key, value in (
        product(tables, own, own) if is_last or isinstance(site, EXITS) else ()
    ):
        if "number" in value.kind and key.kind & {"board", "list", "text"}:
            yield 2.2, block("A[B] = C", A=table.node, B=key.node, C=value.node)
    if is_last and not isinstance(owner, ast.FunctionDef):
        for text in ["break", "continue"] if scene.program.around(owner, LOOPS) else []:
            yield 1.9, block(text)
        for text in [*(term.node.id for term in own), "True", "False", "None"]:
            yield 2.1, block(f"return {text}")


def _steps_between(one: Kind, other: Kind) -> Iterator[tuple[float, str]]:
    """Ways to update A, which is also C, from B."""
    if one and other and alike(one, other):
        yield 1.8, "A = B"
    if "number" in one & other:
        yield from ((2.1, text) for text in ("A += B", "A = max(C, B)", "A = min(C, B)"))
    if "list" in one and alike(part(one), other):
        yield 2.0, "C.append(B)"
    if "item text" in one and "whole" in other:
        yield 2.0, "C[B] = '.'"
    if "board" in one and "whole" in other:
        yield 2.0, "A = C.play(B)"


def value_edits(scene: Scene) -> Iterator[Edit]:
    """Replace an expression by another of its kind, or add a term to it."""
    for node in scene.expressions:
        kind = scene.kind(node)
        if (
            scene.program.is_called(node)
            or not scene.program.units[node].source
            or scene.program.is_test(node)
        ):
            continue
        is_whole = isinstance(scene.program.parents[node], ast.stmt | ast.Compare)
        size = sum(1 for _ in trees.walk(node)) / 25  # it is likelier that a small part is wrong
        for term in terms(scene, node):
            parts = {"A": node, "B": term.node}
            if term.kind and (is_whole or alike(kind, term.kind)):
                yield Edit("wrong-value", 2.2 + term.cost + size, {node: term.node})
            if "number" in kind & term.kind and term.cost and is_whole:
                for text in ("A + B", "A - B", "A * B", "A * (B + 1)"):
                    yield Edit("wrong-value", 2.7 + term.cost, {node: make(text, **parts)})
            if "pair" in kind and term.cost == 0 and not isinstance(node, ast.Tuple):
                for text in ("A[0], B", "B, A[1]"):
                    yield Edit("wrong-value", 2.8, {node: make(text, **parts)})
            if "list" in kind & term.kind and is_whole:
                for text in ("A or B", "list(A) + list(B)"):
                    yield Edit("wrong-value", 2.8 + term.cost, {node: make(text, **parts)})
        if is_whole and not isinstance(node, ast.Name | ast.Constant):
            for text in (
                "0",
                "1",
                "-1",
                "None",
                "True",
                "False",
                "[]",
                "float('inf')",
                "float('-inf')",
            ):
                yield Edit("wrong-value", 2.4 + size, {node: make(text)})
