"""The pages that tell Sphinx which of the library's docstrings to show."""

import inspect
from types import ModuleType

import lvmbook


def pages() -> dict[str, str]:
    """reStructuredText by page name: one page for each module, and one for the lone functions."""
    public = {name: getattr(lvmbook, name) for name in lvmbook.__all__}
    modules = {name: value for name, value in public.items() if inspect.ismodule(value)}
    lone = [f".. autofunction:: lvmbook.{name}" for name in sorted(public.keys() - modules.keys())]
    contents = "\n".join(f"   library-{name}" for name in modules)
    front = [
        _heading("The library"),
        "Import everything from the top: `from lvmbook import audio, plca, separation`.",
        f".. toctree::\n   :maxdepth: 1\n\n{contents}",
        *lone,
    ]
    return {"library": "\n\n".join(front)} | {
        f"library-{name}": _module_page(name, module) for name, module in modules.items()
    }


def _module_page(name: str, module: ModuleType) -> str:
    # A module with no __all__ offers what it defines, which is what autodoc then takes.
    return f"{_heading(name)}\n\n.. automodule:: {module.__name__}\n   :members:\n"


def _heading(text: str) -> str:
    return f"{text}\n{'=' * len(text)}"
