#!/usr/bin/env bash
# From a fresh clone and an empty uv cache to the first separated sound.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone -q "$(dirname "$0")/.." "$scratch/book"
cd "$scratch/book"
unset VIRTUAL_ENV
export UV_CACHE_DIR="$scratch/cache"

uv sync -q --no-dev
echo "installed at $SECONDS s"
.venv/bin/python -c "from lvmbook.cli import warm_up; warm_up()"
echo "ready to open at $SECONDS s"
.venv/bin/python -c "
from lvmbook import listen, recordings, separation
sounds = [recordings.load(name) for name in ('f5_kiriaki', 'm4_krasimir')]
voices = [separation.learn(sound.cut(0, 17)) for sound in sounds]
listen({'': separation.separate(sum(s.cut(17, 25) for s in sounds), voices)[0]})._repr_html_()"
echo "first sound at $SECONDS s"
