#!/usr/bin/env bash
# From a fresh clone and empty caches to chapter 0's first separated sound, and to it again.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone -q "$(dirname "$0")/.." "$scratch/book"
cd "$scratch/book"
unset VIRTUAL_ENV PYTHONDONTWRITEBYTECODE
export UV_CACHE_DIR="$scratch/cache" MPLCONFIGDIR="$scratch/matplotlib"

first_sound() {
    uv run python -c "
from lvmbook import audio, check, listen, metrics, plots, recordings, separation, widgets
sounds = [recordings.load(name) for name in ('f5_kiriaki', 'm4_krasimir')]
voices = [separation.learn(sound.cut(0, 17)) for sound in sounds]
listen({'': separation.separate(sum(s.cut(17, 25) for s in sounds), voices)[0]})._repr_html_()"
}

TIMEFORMAT="install: %1R s"
time uv sync -q
for run in first second; do
    TIMEFORMAT="$run run: %1R s"
    time first_sound
done
