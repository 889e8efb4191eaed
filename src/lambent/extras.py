"""Optional dependencies, and the command that installs a missing one."""

from importlib.util import find_spec

from lambent.logic.errors import LambentError


def require(extra: str, *modules: str) -> None:
    """Raise a `LambentError` that says how to install `extra`, unless its `modules` can be imported."""
    if missing := [module for module in modules if find_spec(module) is None]:
        from importlib.metadata import requires  # late, because it is slow to import

        requirements = (requirement.partition(";") for requirement in requires("lambent") or ())
        packages = " ".join(f'"{name}"' for name, _, marker in requirements if f"'{extra}'" in marker.replace('"', "'"))
        commands = f'in your clone of lambent, run: pip install ".[{extra}]"\nWithout a clone: pip install {packages}'
        raise LambentError(f"this needs {missing[0]}; {commands}")
