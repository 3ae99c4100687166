"""The outputs that a chapter is committed with: its text, and its figures as plain pictures.

Those show wherever a notebook does, trusted or not. Sound and widget state are left out.
"""

import base64
import html
import io
import re

import numpy as np
from nbformat.v4 import new_output
from PIL import Image
from scipy.ndimage import uniform_filter

from lvmbook.show.advice import RUN_ALL

PICTURE_OR_PARAGRAPH = re.compile(
    r'<img alt="(?P<alt>[^"]*)" width="(?P<width>\d+)"[^>]*base64,(?P<png>[^"]*)">'
    r"|<p(?P<attributes> [^>]*)>(?P<text>.*?)</p>"
)
FORMATS = ("image/png", "image/jpeg")
UNNOTICED = 24  # of 255, over 3 x 3 pixels: another processor's rounding, but not another digit


def outputs(fresh, earlier):
    """What to store of a cell's fresh outputs. A picture that has not changed keeps its bytes."""
    kept = [stored for output in fresh for stored in _split(output)]
    for new, old in zip(filter(picture, kept), filter(picture, earlier), strict=False):
        if looks_the_same(picture(new), picture(old)):
            new.data = {**picture(old), "text/plain": new.data["text/plain"]}
            new.metadata = dict.fromkeys(picture(old), *new.metadata.values())
    return kept


def picture(output):
    """The part of an output's data that is a picture, if any."""
    return {kind: code for kind, code in output.get("data", {}).items() if kind in FORMATS}


def looks_the_same(first, second):
    first, second = (_pixels(*each.values()) for each in (first, second))
    return (
        first.shape == second.shape
        and np.abs(uniform_filter(first - second, (3, 3, 1))).max() <= UNNOTICED
    )


def _split(output):
    if "data" not in output:
        return [output]
    markup = output.data.get("text/html", "")
    if "<img" in markup:
        return [_part(found) for found in PICTURE_OR_PARAGRAPH.finditer(markup)]
    table = {"text/html": markup} if "<table" in markup else {}
    return [new_output("display_data", {"text/plain": output.data["text/plain"], **table})]


def _part(found):
    if found["png"]:
        alt, (kind, code) = html.unescape(found["alt"]), _lighter(found["png"])
        about = {kind: {"alt": alt, "width": int(found["width"])}}
        return new_output("display_data", {kind: code, "text/plain": alt}, metadata=about)
    text = found["text"]
    if "still-note" in found["attributes"]:
        text = f"<i>{text} Choose {RUN_ALL}.</i>"
    plain = html.unescape(re.sub("</?i>", "", text))
    return new_output("display_data", {"text/html": f"<p>{text}</p>", "text/plain": plain})


def _lighter(code):
    """A drawing has few colours, and suits a palette. A spectrogram is far smaller as a JPEG."""
    image, png, jpeg = Image.open(io.BytesIO(base64.b64decode(code))), io.BytesIO(), io.BytesIO()
    palette = image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    palette.save(png, "PNG", optimize=True)
    image.save(jpeg, "JPEG", quality=80, optimize=True)
    kind, file = (FORMATS[1], jpeg) if 1.3 * jpeg.tell() < png.tell() else (FORMATS[0], png)
    return kind, base64.b64encode(file.getvalue()).decode()


def _pixels(code):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(code))).convert("RGB"), np.float32)
