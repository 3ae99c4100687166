"""What a method of separation is: anything that has these two functions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from ...arguments import number, whole_number
from ...models.tables import Table


@dataclass(frozen=True, kw_only=True)
class Options:
    """What was asked of `separation.learn` or `separate`. A method may ignore any of it."""

    n_urns: int | None = None
    iterations: int | None = None
    unknown_urns: int = 0
    handicap: float = 0
    seed: int = 0

    def __post_init__(self) -> None:
        for name in "n_urns", "iterations":
            if getattr(self, name) is not None:
                whole_number(getattr(self, name), name, least=1)
        whole_number(self.unknown_urns, "unknown_urns", least=0, most=10_000)
        number(self.handicap, "handicap", least=0, most=0.99)
        whole_number(self.seed, "seed", least=0)


@runtime_checkable
class Method[State](Protocol):
    """A method of separation. Yours need inherit from nothing:

    >>> class MeanSpectrum:
    ...     def learn(self, magnitudes, options):
    ...         return magnitudes.sum(axis=1, keepdims=True) / magnitudes.sum()
    ...
    ...     def claims(self, mixture, states, options):
    ...         return [spectrum * mixture.sum(axis=0) for spectrum in states]
    >>> from lvmbook import recordings, separation
    >>> separation.learn(recordings.load("m3_joe"), method=MeanSpectrum())
    Source(MeanSpectrum, 16000 Hz)

    Three attributes are optional. `name` labels its results. `hops_in_a_frame` is the length of a
    frame, in hops of 32 ms, and is usually 4. `learns_in_double` asks for float64 magnitudes.
    """

    def learn(self, magnitudes: Table, options: Options, /) -> State:
        """From the magnitudes (F, T) of one source alone, make whatever `claims` will need."""
        ...

    def claims(
        self, mixture: Table, states: Sequence[State], options: Options, /
    ) -> Sequence[Table]:
        """For each state, a table of the mixture's shape: that source's claim on each entry.

        Entries are shared out in proportion to the claims, so none may be negative. If
        `options.unknown_urns` is not 0, one more table is for the unknown source.
        """
        ...
