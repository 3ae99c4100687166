"""Time each widget's answer to its first control, beside the same picture through `interact`.

Under `interact`, a notebook lays out the whole figure and saves it as a PNG for every move. The
peer does that, with the widget's drawing code and IPython's function, at the same resolution. It is
spared building the axes again, which favours it. Both are timed in Python, with no browser.
"""

import contextlib
import io
from unittest.mock import patch

import ipywidgets
import numpy as np
from common import timed
from IPython.core.pylabtools import print_figure

from lvmbook import audio, exemplars, plca, recordings, separation, spectrogram, widgets
from lvmbook.show.canvas import Canvas, Picture

CALLS = [6, 4, 5, 1, 2, 3, 4, 5, 2, 2, 1, 4, 3, 4, 6, 2, 1, 6]
LOADINGS = np.column_stack([[0.4, 0.05, 0.05, 0.05, 0.05, 0.4], [0.3, 0.3, 0.1, 0.1, 0.1, 0.1]])
URNS = np.column_stack([[0.8, 0.15, 0.05], [0.1, 0.75, 0.15], [0.15, 0.1, 0.75]])
VOICE, FACTORY = recordings.load("f1_allison"), recordings.load("factory")
PIANO = spectrogram.analyse(recordings.load("piano_fugue_gm"), fft_size=2048)
PAIR = audio.balance(VOICE.cut(17, 25), recordings.load("m4_krasimir").cut(17, 25))
ARGUMENTS = {
    "mishaps": [
        {str(size): (PAIR, separation.ideal(PAIR, fft_size=size)) for size in (64, 256, 1024)}
    ],
    "window": [VOICE.cut(0, 3)],
    "draws": [VOICE.cut(0, 3)],
    "iterations": [VOICE.cut(0, 3)],
    "hulls": exemplars.two_glides(),
    "nearest_frames": [sum(PAIR).cut(0, 4), [VOICE.cut(0, 17), FACTORY.cut(0, 17)]],
    "slide": [spectrogram.constant_q(PIANO.to_sound()), np.eye(96)[1] + np.eye(96)[37] / 2],
    "lengths": [VOICE.cut(0, 3)],
    "rungs": [PAIR, [VOICE.cut(0, 17), recordings.load("m4_krasimir").cut(0, 17)]],
    "memory": [VOICE.cut(0, 3)],
    "mixing_desk": [PIANO, plca.fit(PIANO.magnitudes, 17), [(str(z), z) for z in range(17)]],
    "band_edges": [VOICE.cut(0, 30), VOICE.cut(30, 34)],
    "three_errors": [PAIR, separation.ideal(PAIR)],
    "remix": [(recordings.load("guitar_backing") + recordings.load("guitar_lead")).cut(0, 20)],
    "stealing": [separation.learn(FACTORY.cut(0, 1)), VOICE.cut(17, 22), FACTORY.cut(1, 6)],
    "rolls": [LOADINGS[:, 0]],
    "call_by_call": [CALLS, LOADINGS, [0.5, 0.5]],
    "bound": [[34, 20, 8, 7, 9, 22], LOADINGS],
    "ridge": [[3, 4, 2, 4, 2, 3]],
    "one_picker": [URNS],
    "corners": [URNS],
}


def sweep(control):
    """The seconds that each of up to ten moves takes."""
    places = np.unique(np.linspace(0, len(control.options) - 1, 10).astype(int)).tolist()
    return [timed(setattr, control, "index", i)[0] for i in places if i != control.index]


def through_interact(widget):
    """The seconds for each move when the whole figure is laid out and drawn again."""
    name, control = next(iter(widget.controls.items()))
    canvas, settings = widget.canvas, widget.settings

    def saved(self, alt):
        png = print_figure(self.figure)
        canvas.wipe()
        return Picture(png, alt, 0)

    def redraw(value):
        widget.view(**settings | {name: value})

    twin = ipywidgets.SelectionSlider(options=control.options, index=control.index)
    with patch.object(Canvas, "picture", saved), contextlib.redirect_stdout(io.StringIO()):
        ipywidgets.interactive(redraw, value=twin)
        return sweep(twin)


def main():
    print("| widget | `interact` | ours | slowest move of any control |")
    print("|---|---|---|---|")
    for name in sorted({*widgets.__all__} - {"studio"}):  # which call_speed.py times
        ours, peer = (getattr(widgets, name)(*ARGUMENTS.get(name, [])) for _ in range(2))
        moves = [
            sweep(control) for control in ours.controls.values() if hasattr(control, "options")
        ]
        median, theirs = np.median(moves[0]), np.median(through_interact(peer))
        print(
            f"| `{name}` | {1000 * theirs:.0f} ms | {1000 * median:.0f} ms, {theirs / median:.1f}x "
            f"| {1000 * max(map(max, moves)):.0f} ms |"
        )


if __name__ == "__main__":
    main()
