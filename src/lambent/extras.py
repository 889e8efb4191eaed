"""Optional dependencies, and the command that installs a missing one."""

from importlib.util import find_spec

from lambent.logic.errors import LambentError


def require(extra: str, *modules: str) -> None:
    """Raise a `LambentError` that says how to install `extra`, unless its `modules` can be imported."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise LambentError(f'this needs {missing[0]}; in your clone of lambent, run: pip install ".[{extra}]"')
