"""Lets official fairseq 0.12.2 run on a current Python and torch.

A .pth file imports this module when the interpreter starts, because ``import
fairseq`` fails long before ``--user-dir`` is read. It is separate from the package so
that fairseq is still free to import the package by path. It imports nothing at
start-up, and acts only on the modules of fairseq and hydra.
"""

import sys

TYPE_CHECKING = False  # importing typing would slow every interpreter's start
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

_PACKAGES = ("fairseq", "hydra")
_waiting: "list[Callable[[], object]]" = []


def when_fairseq_loads(action: "Callable[[], object]") -> None:
    """Run `action` now if fairseq is imported, and otherwise as soon as it is."""
    if "fairseq" in sys.modules:
        action()
    else:
        _waiting.append(action)


def _is_ours(module_name: str) -> bool:
    return module_name.partition(".")[0] in _PACKAGES


def _run_with_hashable_dataclasses(run: "Callable[[], None]") -> None:
    """Python 3.11 refuses unhashable field defaults, which both packages use.

    The private function is wrapped, not the decorator: other packages imported in the
    meantime would keep a wrapped decorator for good.
    """
    import dataclasses

    namespace = vars(dataclasses)
    process = namespace["_process_class"]

    def process_and_hash(*args: "Any", **kwargs: "Any") -> "Any":
        cls = process(*args, **kwargs)
        if _is_ours(cls.__module__) and cls.__hash__ is None:
            cls.__hash__ = object.__hash__
        return cls

    namespace["_process_class"] = process_and_hash
    try:
        run()
    finally:
        namespace["_process_class"] = process


def _allow_checkpoint_types() -> None:
    """Keep torch's safe loading on, and admit the plain data that fairseq saves."""
    import argparse

    import numpy as np
    import torch

    # Arrays come from the stock task's --eval-bleu, scalars from numpy-valued meters.
    rebuilders = [np.zeros(1).__reduce__()[0], np.float64(0).__reduce__()[0]]
    dtypes = [type(np.dtype(name)) for name in ("int64", "float32", "float64")]
    allowed: list[Any] = [argparse.Namespace, np.ndarray, np.dtype]
    torch.serialization.add_safe_globals(allowed + dtypes + rebuilders)


def _restore_find_module(plugins: "ModuleType") -> None:
    """Hydra's plugin scan calls a finder method that Python 3.12 removed."""
    import pkgutil
    from types import SimpleNamespace

    def with_find_module(finder: "Any") -> SimpleNamespace:
        return SimpleNamespace(find_module=lambda name: finder.find_spec(name).loader)

    def walk_packages(**kwargs: "Any") -> "Iterator[tuple[Any, str, bool]]":
        for finder, name, is_package in pkgutil.walk_packages(**kwargs):
            yield with_find_module(finder), name, is_package

    vars(plugins)["pkgutil"] = SimpleNamespace(walk_packages=walk_packages)


def _after_loading(module: "ModuleType") -> None:
    if module.__name__ == "fairseq":
        _allow_checkpoint_types()
        while _waiting:
            _waiting.pop(0)()
    elif module.__name__ == "hydra.core.plugins" and _is_old_hydra():
        _restore_find_module(module)


def _is_old_hydra() -> bool:
    return sys.version_info >= (3, 12) and sys.modules["hydra"].__version__ < "1.1"


class _Finder:
    """Finds the two packages' modules as usual, and wraps their execution."""

    def find_spec(self, name: str, *args: "Any") -> "ModuleSpec | None":
        if not _is_ours(name):
            return None
        others = (f for f in sys.meta_path if f is not self and hasattr(f, "find_spec"))
        spec = next(filter(None, (f.find_spec(name, *args) for f in others)), None)
        loader: Any = spec and spec.loader
        if loader is not None:
            execute = loader.exec_module

            def exec_module(module: "ModuleType") -> None:
                _run_with_hashable_dataclasses(lambda: execute(module))
                _after_loading(module)

            loader.exec_module = exec_module
        return spec


sys.meta_path.insert(0, _Finder())  # type: ignore[arg-type]
