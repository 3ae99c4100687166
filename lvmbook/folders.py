"""Where the chapters and the recordings are: inside the package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "chapters").is_dir() else _PACKAGE.parent

CHAPTERS = _ROOT / "chapters"
DATA = _ROOT / "data"
