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


class _Loader:
    """Stands in for a module's loader until the module runs."""

    def __init__(self, loader: "Any") -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._loader, name)

    def exec_module(self, module: "Any") -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        _run_with_hashable_dataclasses(lambda: self._loader.exec_module(module))
        _after_loading(module)


class _Finder:
    """Has the other finders find the two packages' modules, and wraps their loaders."""

    def find_spec(self, name: str, *args: "Any") -> "Any":
        if sys.meta_path[0] is not self:  # pytest goes first, and imports hydra itself
            sys.meta_path.sort(key=lambda finder: finder is not self)
        if not _is_ours(name):
            return None
        others = (f for f in sys.meta_path[1:] if hasattr(f, "find_spec"))
        spec: Any = next(filter(None, (f.find_spec(name, *args) for f in others)), None)
        if spec and spec.loader:
            spec.loader = _Loader(spec.loader)
        return spec


sys.meta_path.insert(0, _Finder())
