"""Players for sounds that are to be compared."""

import html
from collections.abc import Mapping
from dataclasses import dataclass

from ..sound.clip import Sound, player, require_sound
from .advice import RUN_ALL

LOUDEST_PEAK = 0.9
MOST_MATCHING_GAIN = 10


@dataclass(frozen=True, repr=False)
class Players:
    """Labelled sounds, at the levels at which they will play."""

    sounds: Mapping[str, Sound]

    def __repr__(self) -> str:
        return f"[Sound: {'; '.join(self.sounds)}. To listen, choose {RUN_ALL}.]"

    def _repr_html_(self) -> str:
        clips = "".join(
            f'<div style="line-height:1.6">{html.escape(label)}<br>{player(sound, label)}</div>'
            for label, sound in self.sounds.items()
        )
        layout = "display:flex;flex-wrap:wrap;gap:4px 20px;max-width:660px"
        return f'<div class="players" style="{layout}">{clips}</div>'


def listen(sounds: Mapping[str, Sound], *, matched: bool = False) -> Players:
    """Show a player for each {label: sound}. They share one gain, so their levels can be compared.

    With `matched`, each is first made as loud as the loudest, since louder tends to sound better.
    A sound that is nearly silent is turned up by no more than 20 dB.

    >>> players = listen({"loud": Sound([0.2], 8000), "soft": Sound([0.1], 8000)})
    >>> round(players.sounds["soft"].peak, 2)
    0.45
    """
    if not isinstance(sounds, Mapping) or not sounds:
        raise TypeError('Give each sound a label: listen({"before": mixture, "after": part}).')
    levels = {label: require_sound(sound, repr(label)).rms for label, sound in sounds.items()}
    if matched and (loudest := max(levels.values())):
        sounds = {
            label: sound * (loudest / max(levels[label], loudest / MOST_MATCHING_GAIN))
            for label, sound in sounds.items()
        }
    peak = max(sound.peak for sound in sounds.values())
    gain = LOUDEST_PEAK / peak if peak else 1
    return Players({str(label): sound * gain for label, sound in sounds.items()})
