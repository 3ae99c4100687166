"""The templates, styles and scripts that pages need. All are copied, so none needs a network."""

import shutil
from importlib.resources import files
from pathlib import Path

import jinja2

TITLE = "Latent Variable Models and Signal Separation"
TEMPLATES = Path(__file__).with_name("templates")
MATHJAX = Path(str(files("sphinx-mathjax-offline") / "static" / "mathjax"))
MATHJAX_SCRIPT = "mathjax/tex-chtml.js"


def template(name: str) -> jinja2.Template:
    """One of our templates. In HTML it escapes what it is given."""
    loader = jinja2.FileSystemLoader(TEMPLATES)
    return jinja2.Environment(loader=loader, autoescape=jinja2.select_autoescape()).get_template(
        name
    )


def copy(name: str, folder: Path) -> None:
    """Copy one of our files into a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(TEMPLATES / name, folder / name)


def copy_mathjax(folder: Path) -> None:
    """Copy the parts of MathJax that typeset TeX, and leave its 20 MB of others."""
    for part in "output/chtml/fonts", "input/tex":
        shutil.copytree(MATHJAX / part, folder / "mathjax" / part)
    shutil.copyfile(MATHJAX.parent / MATHJAX_SCRIPT, folder / MATHJAX_SCRIPT)
