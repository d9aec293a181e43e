"""All that a piece of code can reach: the user's functions, their variables, and their data."""

import dis
import gc
import logging
import random
import re
import sys
from collections import deque
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import islice
from pathlib import PurePath
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from tttlib.game import Game
from tttlib.game.contract import SHIPPED
from tttlib.guard.errors import is_users
from tttlib.guard.source import nested

Variable = tuple[dict[str, Any], str]  # a notebook's or a module's variables, and a name

PLAIN = {type(None), bool, int, float, complex, str, bytes, range, slice, Fraction, Decimal}
PLAIN |= SHIPPED
HARMLESS = (Game, Enum, PurePath, re.Pattern, logging.Logger)
CONTAINERS = (list, dict, set, deque)
WRAPPERS = (tuple, frozenset, partial, MethodType, staticmethod, classmethod, property)
DYNAMIC = {"eval", "exec", "globals", "__import__"}  # with these, code can reach anything


class Reach:
    """A walk from some code. With `most`, it looks at only so many items of each container."""

    def __init__(self, code: object, most: int | None = None) -> None:
        self.functions: list[FunctionType] = []  # the user's own
        self.variables: list[Variable] = []
        self.rebound: list[Variable] = []  # those that a function assigns to
        self.cells: list[CellType] = []
        self.containers: list[Any] = []  # an object's attributes are among them, as a dict
        self.classes: list[type] = []
        self.caches: list[Any] = []
        self.dice: list[Any] = []
        self.arrays: list[Any] = []
        self.unknown: list[object] = []  # whatever we cannot see into
        self._most = most
        self._names: set[str] = set()
        self._modules: list[ModuleType] = []
        self._seen: dict[object, object] = {}
        self._waiting: list[object] = [code]
        for value in self._waiting:
            if type(value) not in PLAIN and id(value) not in self._seen:
                self._seen[id(value)] = value
                self._visit(value)

    def _visit(self, value: Any) -> None:
        kind = type(value)
        if isinstance(value, FunctionType):
            self._visit_function(value)
        elif isinstance(value, ModuleType):
            self._visit_module(value)
        elif isinstance(value, type):
            self._visit_class(value)
        elif isinstance(value, CellType):
            self.cells.append(value)
            self._waiting += gc.get_referents(value)
        elif isinstance(value, BuiltinFunctionType):
            self._waiting.append(value.__self__)
        elif isinstance(value, CONTAINERS + WRAPPERS):
            self._visit_container(value)
        elif isinstance(value, random.Random) or kind.__name__ in ("Generator", "RandomState"):
            self.dice += [] if isinstance(value, random.SystemRandom) else [value]
        elif hasattr(kind, "cache_clear") and hasattr(value, "__wrapped__"):
            self.caches += [value] if _is_own(value.__wrapped__) else []
            self._waiting.append(value.__wrapped__)
        elif kind.__module__ == "numpy" and kind.__name__ != "vectorize":
            self.arrays += [value] if kind.__name__ == "ndarray" and value.flags.writeable else []
        elif kind.__module__ not in ("typing", "types") and not isinstance(value, HARMLESS):
            self._visit_object(value)

    def _visit_function(self, function: FunctionType) -> None:
        self._waiting += [*(function.__closure__ or ()), function.__defaults__]
        self._waiting.append(function.__kwdefaults__)
        if not _is_own(function):
            return
        self.functions.append(function)
        self._waiting.append(vars(function))
        names = {name for code in nested(function.__code__) for name in code.co_names}
        self._names |= names
        self.unknown += sorted(names & DYNAMIC)
        used, assigned = _global_names(function.__code__)
        self._visit_variables(function.__globals__, used)
        self.rebound += [(function.__globals__, name) for name in sorted(assigned)]
        for module in self._modules:
            self._visit_variables(vars(module), names)
        self._waiting += [sys.modules[name] for name in sorted(names) if name in sys.modules]

    def _visit_variables(self, variables: dict[str, Any], names: set[str]) -> None:
        for name in sorted(names):
            if (id(variables), name) not in self._seen:
                self._seen[id(variables), name] = variables
                self.variables.append((variables, name))
                self._waiting.append(variables.get(name))

    def _visit_module(self, module: ModuleType) -> None:
        file = vars(module).get("__file__")
        if file and is_users(file):
            self._modules.append(module)
            self._visit_variables(vars(module), self._names)

    def _visit_class(self, kind: type) -> None:
        if _is_own_class(kind):
            self.classes.append(kind)
            self._waiting += kind.__bases__
            self._waiting += [
                value
                for name, value in vars(kind).items()
                if not name.startswith(("__", "_abc")) or isinstance(value, FunctionType)
            ]

    def _visit_container(self, value: Any) -> None:
        self.containers += [value] if isinstance(value, CONTAINERS) else []
        if isinstance(value, dict):
            self._waiting += [*islice(value, self._most), *islice(value.values(), self._most)]
            self._waiting.append(getattr(value, "default_factory", None))
        else:
            self._waiting += gc.get_referents(value)[: self._most]

    def _visit_object(self, value: object) -> None:
        kind = type(value)
        is_ours = kind.__module__.startswith("tttlib.") and "widgets" not in kind.__module__
        if isinstance(value, cached_property):
            self._waiting.append(value.func)
        elif (is_ours or _is_own_class(kind)) and hasattr(value, "__dict__"):
            self._waiting += [kind, vars(value)]
        elif not is_ours and not kind.__name__.endswith(("descriptor", "getter")):
            self.unknown.append(value)


@lru_cache(maxsize=500)
def _global_names(code: CodeType) -> tuple[set[str], set[str]]:
    """The global names that code uses in any way, and those that it assigns to."""
    steps = [step for inner in nested(code) for step in dis.get_instructions(inner)]
    used = {step.argval for step in steps if step.opname.endswith(("_GLOBAL", "LOAD_NAME"))}
    return used, {step.argval for step in steps if step.opname == "STORE_GLOBAL"}


def _is_own(function: object) -> bool:
    """Is it the user's? The methods that `dataclass` writes for them are not."""
    if not isinstance(function, FunctionType):
        return False
    code = function.__code__
    is_made_for_them = code.co_filename.startswith("<string") and code.co_name.startswith("__")
    return is_users(code.co_filename) and not is_made_for_them


def _is_own_class(kind: type) -> bool:
    module = None if kind.__module__ == "__main__" else sys.modules.get(kind.__module__)
    if kind.__module__ in sys.builtin_module_names:  # or it was made by `exec`
        return any(map(_is_own, vars(kind).values()))
    return is_users(getattr(module, "__file__", None) or "<cell>")
