"""Load the Python file in which a teacher registers exercises of their own."""

import sys
from pathlib import Path
from types import ModuleType

from tttlib.course.errors import CourseError
from tttlib.guard import describe


def load_exercises(path: Path) -> None:
    """Run the file, under the name by which a notebook would import it."""
    if path.suffix != ".py" or not path.stem.isidentifier():
        raise CourseError(f"{path.name} needs a name that Python can import, such as my_checks.py.")
    loaded = sys.modules.get(path.stem)
    if path.stem in sys.stdlib_module_names or (loaded and not hasattr(loaded, "_is_private")):
        raise CourseError(f"Python has a module called {path.stem} already. Rename {path.name}.")
    module = sys.modules[path.stem] = ModuleType(path.stem)
    vars(module).update(__file__=str(path), _is_private=True)
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        raise CourseError(f"{path} could not be loaded.\n{describe(error)}") from None
