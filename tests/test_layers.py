import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "models": set(),
    "sound": set(),
    "tasks": {"models", "sound"},
    "show": {"models", "sound", "tasks"},
    "exercises": {"models", "sound", "tasks", "show"},
    "publish": {"exercises", "show"},
}


def test_imports_point_one_way():
    for layer, allowed in MAY_IMPORT.items():
        for path in (ROOT / "lvmbook" / layer).rglob("*.py"):
            nodes = ast.walk(ast.parse(path.read_text()))
            imported = {
                (n.module or "").split(".")[0] for n in nodes if isinstance(n, ast.ImportFrom)
            }
            assert imported & {*MAY_IMPORT, "cli"} <= allowed, path
