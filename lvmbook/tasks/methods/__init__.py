"""The ways to learn and separate sources, each with its settings. `Method` says how to add one.

`separation.learn(sound, method="dlvm")` is short for `method=methods.Dlvm()`. To change a setting,
or to switch off one idea and see what it was worth, pass `methods.Dlvm(inner=1)`.
"""

from ...arguments import one_of
from .convolutive import Convolutive
from .dynamic import Dlvm, Filter, Poster, Smoother
from .exemplar import Exemplar
from .plain import Plca
from .protocol import Method, Options
from .sparse import Sparse

__all__ = [
    "BY_NAME",
    "Convolutive",
    "Dlvm",
    "Exemplar",
    "Filter",
    "Method",
    "Options",
    "Plca",
    "Poster",
    "Smoother",
    "Sparse",
    "name_of",
    "resolve",
]


def name_of(method: Method) -> str:
    """Its `name`, or else that of its class."""
    return str(getattr(method, "name", type(method).__name__))


BY_NAME: dict[str, Method] = {
    name_of(method): method
    for method in (Plca(), Dlvm(), Filter(), Smoother(), Sparse(), Exemplar(), Convolutive())
}


def resolve(method: str | Method) -> Method:
    """The method with this name, at its default settings. A method itself is returned as it is."""
    if isinstance(method, type):
        raise TypeError(f"Put brackets after the method: {method.__name__}().")
    if isinstance(method, str):
        return BY_NAME[one_of(method, "method", BY_NAME)]
    if not isinstance(method, Method):
        raise TypeError(
            f"A method is a name, or an object with learn(magnitudes, options) and claims(mixture, "
            f"states, options), which {method!r} is not. See help(methods.Method)."
        )
    return method
