"""The book's widgets. Each call makes a new one, which shares nothing with any other."""

from .bandwidth import band_edges, hidden_ball
from .dice import call_by_call, rolls
from .dlvm import dirichlet, flicker, memory
from .em import bound, ridge
from .frames import draws, window
from .patterns import lengths, slide
from .plca import iterations, mixing_desk
from .recording import mishaps, studio
from .results import any_pair, rungs
from .sparse import hulls, nearest_frames
from .unknown import remix, stealing
from .urns import corners, one_picker, strokes
from .voices import three_errors, two_voices, voice_lab

__all__ = [
    "any_pair",
    "band_edges",
    "bound",
    "call_by_call",
    "corners",
    "dirichlet",
    "draws",
    "flicker",
    "hidden_ball",
    "hulls",
    "iterations",
    "lengths",
    "memory",
    "mishaps",
    "mixing_desk",
    "nearest_frames",
    "one_picker",
    "remix",
    "ridge",
    "rolls",
    "rungs",
    "slide",
    "stealing",
    "strokes",
    "studio",
    "three_errors",
    "two_voices",
    "voice_lab",
    "window",
]
