"""The methods in an experiment, each as a label and two functions."""

import io
import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import cloudpickle

from ...sound.clip import Sound
from .. import methods, separation
from .results import BOOK_METHODS, LADDER

Learn = Callable[[Sound], Any]
Separate = Callable[[Sound, list[Any]], Sequence[Sound]]
Method = str | methods.Method | tuple[Learn, Separate]
Methods = Method | list[str] | Mapping[str, Method]


@dataclass(frozen=True)
class Entrant:
    """A method of separation, whether the book's or a reader's."""

    learn: Learn
    separate: Separate
    may_change_models: bool = True

    def train(self, sound: Sound) -> Callable[[], Any]:
        """Learn the sound. Return a function that gives the model as `learn` left it."""
        model = self._model_of(sound)
        if not self.may_change_models:
            return partial(_same, model)
        try:
            return partial(_copy, _copy(model))  # the next `learn` might reuse this one's arrays
        except Exception:  # what cannot be copied is learned again for each pair
            return partial(self._model_of, sound)

    def _model_of(self, sound: Sound) -> Any:
        return self.learn(sound.with_samples(sound.samples))  # read-only, in a worker too


def by_label(given: Methods) -> dict[str, Entrant]:
    """The entrants for one method, a list of them, or {label: method}."""
    if not isinstance(given, Mapping):
        each: Any = [given] if _is_own(given) or not isinstance(given, list | tuple) else given
        given = {_label(method): method for method in each}
        if len(given) < len(each):
            raise ValueError("Two methods have one name. Label them: {'first': ..., 'second': ...}")
    if not given:
        raise ValueError('Give at least one method, such as "plca".')
    return {label: _entrant(method) for label, method in given.items()}


def _label(method: Any) -> str:
    if isinstance(method, str):
        return method
    return "yours" if _is_own(method) else methods.name_of(methods.resolve(method))


def _is_own(method: Any) -> bool:
    """Whether it is (learn, separate). A class may serve as the first of those."""
    is_pair = isinstance(method, tuple | list) and len(method) == 2
    return is_pair and all(map(callable, method)) and not isinstance(method[1], type)


def _entrant(method: Any) -> Entrant:
    if _is_own(method):
        return Entrant(*method)
    if isinstance(method, str):
        method = (BOOK_METHODS | LADDER).get(method, method)
    settings = methods.resolve(method)
    is_readers = not type(settings).__module__.startswith(methods.__name__)
    learn = partial(separation.learn, method=settings)
    return Entrant(learn, separation.separate, may_change_models=is_readers)


def _same(model: Any) -> Any:
    return model


def _copy(model: Any) -> Any:
    """Like `copy.deepcopy`, but it also copies what a closure holds."""
    classes, file = [], io.BytesIO()

    class Packer(cloudpickle.Pickler):
        def persistent_id(self, value: object) -> int | None:
            if not isinstance(value, type):
                return None
            classes.append(value)  # unpacking a notebook's class would overwrite its methods
            return len(classes) - 1

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, index: int) -> type:
            return classes[index]

    Packer(file, protocol=4).dump(model)  # in which every array comes back writable
    file.seek(0)
    return Unpacker(file).load()
