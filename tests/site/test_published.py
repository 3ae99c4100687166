"""The chapters run once, as the site and the slides, opened from disk with no network."""

import contextlib
import io
import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import nbformat
import pytest
import stored
from playwright.sync_api import expect

from lvmbook import widgets
from lvmbook.exercises import EXERCISES
from lvmbook.folders import CHAPTERS
from lvmbook.publish import deck, handout, running, site

NAMES = [path.stem for path in running.chapters_in(CHAPTERS)]
PHONE = {"width": 360, "height": 740}

# The plug-ins of Sphinx warn one another of its plans. The build's own warnings are tested below.
pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")


@pytest.fixture(scope="module")
def chapters():
    return running.run_all(running.chapters_in(CHAPTERS))


@pytest.fixture(scope="module")
def pages(chapters, tmp_path_factory):
    root = tmp_path_factory.mktemp("the site")
    with contextlib.redirect_stderr(io.StringIO()) as warnings:
        site.write(chapters, root)
    assert warnings.getvalue() == ""
    return root


@pytest.fixture(scope="module")
def decks(chapters, tmp_path_factory):
    root = tmp_path_factory.mktemp("the slides")
    handout.write(chapters, root)
    return root


@pytest.fixture
def tab(browser):
    """A page that must raise no error, miss no file and ask nothing of the network."""
    page, faults = browser.new_page(offline=True), []
    page.files = set()
    page.on("pageerror", faults.append)
    page.on("request", lambda request: page.files.add(request.url))
    yield page
    page.close()
    assert faults == []
    assert [url for url in page.files if not on_disk(url).is_file()] == []


def on_disk(url):
    return Path(url2pathname(urlsplit(url).path))


class Links(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.targets, self.ids = [], {""}
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.targets += [value for key, value in attributes if key in ("href", "src")]
        self.ids |= {value for key, value in attributes if key == "id"}


def captions(outputs):
    return [about for output in outputs for about in output.get("metadata", {}).values()]


@pytest.mark.parametrize("name", NAMES)
def test_a_chapter_runs_with_no_warning_and_draws_the_figures_that_it_has_stored(chapters, name):
    committed = {cell.id: cell for cell in nbformat.read(CHAPTERS / f"{name}.ipynb", 4).cells}
    for cell in (cell for cell in chapters[name].cells if cell.cell_type == "code"):
        assert "stderr" not in [output.get("name") for output in cell.outputs], cell.outputs
        earlier = committed[cell.id].outputs
        assert captions(stored.outputs(cell.outputs, earlier)) == captions(earlier), "Refresh it"


def test_no_link_is_broken(pages, decks):
    found = {path: Links(path) for root in (pages, decks) for path in root.glob("*.html")}
    for path, links in found.items():
        for link in (link for link in map(urlsplit, links.targets) if not link.scheme):
            target = path.parent / unquote(link.path) if link.path else path
            assert target.is_file(), (path.name, link)
            assert not link.fragment or link.fragment in found[target].ids, (path.name, link)


def test_every_widget_has_a_still_and_every_exercise_its_solution(pages):
    book = "".join((pages / f"{name}.html").read_text() for name in NAMES)
    assert len(re.findall('class="still[" ]', book)) == len(widgets.__all__)
    assert book.count("<b>Worked solution</b>") == len(EXERCISES)
    assert not re.search(
        "Not answered|To listen, choose|Cannot show this|read this chapter as it is", book
    )


@pytest.mark.parametrize("name", [*NAMES, "index", "library-separation"])
def test_a_page_is_typeset_and_light_and_fits_a_phone(pages, tab, name):
    tab.set_viewport_size(PHONE)
    tab.goto((pages / f"{name}.html").as_uri())
    tab.evaluate(
        "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
    )
    prose = tab.locator("article").evaluate(
        """article => {
            const copy = article.cloneNode(true);
            copy.querySelectorAll("pre, code, mjx-container").forEach(part => part.remove());
            return copy.textContent;
        }"""
    )
    assert not re.search(r"[$\\]", prose) and tab.locator("mjx-merror").count() == 0
    assert tab.evaluate("[...document.images].every(image => image.naturalWidth && image.alt)")
    assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    sounds = tab.locator("audio").evaluate_all("all => all.map(audio => audio.src)")
    assert sum(on_disk(url).stat().st_size for url in tab.files | set(sounds)) < 5_000_000


def test_sound_plays_and_hints_unfold(pages, tab):
    tab.goto((pages / "00-start-here.html").as_uri())
    clip = tab.get_by_label("woman, separated", exact=True)
    assert clip.evaluate("audio => audio.paused")
    clip.evaluate("audio => { audio.muted = true; return audio.play() }")
    assert clip.evaluate("audio => audio.duration") == pytest.approx(8, abs=0.2)
    solution = tab.get_by_text("Worked solution", exact=True).first
    for hint in "Hint 1", "Hint 2":
        expect(solution).to_be_hidden()
        tab.get_by_text(hint, exact=True).first.click()
    expect(solution).to_be_visible()


def test_the_menu_opens_on_a_phone(pages, tab):
    tab.set_viewport_size(PHONE)
    tab.goto((pages / "index.html").as_uri())
    tab.locator(".primary-toggle:visible").click()
    tab.locator("dialog[open]").get_by_text("5. PLCA").click()
    expect(tab.locator("article h1")).to_contain_text("5. PLCA")


def test_search_finds_a_chapter_and_a_function(pages, tab):
    for word, found in (
        ("jackknife", "Putting dynamics to the test"),
        ("bss_eval", "metrics.bss_eval"),
    ):
        tab.goto(f"{(pages / 'search.html').as_uri()}?q={word}")
        expect(tab.locator("#search-results")).to_contain_text(found)


@pytest.mark.parametrize("name", [name for name in NAMES if name[0].isdigit()])
def test_no_exported_slide_overflows(chapters, decks, tab, name):
    tab.goto((decks / f"{name}.html").as_uri())
    tab.wait_for_function("Reveal.isReady()")
    for number in range(len(deck.slides(chapters[name]))):
        size = tab.evaluate(
            """async number => {
                Reveal.slide(number);
                const slide = Reveal.getCurrentSlide();
                await Promise.all([...slide.querySelectorAll("img")].map(image => image.decode()));
                return [slide.scrollWidth, slide.scrollHeight];
            }""",
            number,
        )
        assert size == [1280, 720], f"slide {number + 1}"
    assert tab.evaluate("Reveal.isLastSlide()")


def test_the_paragraphs_are_the_speakers_notes(decks, tab):
    tab.goto((decks / "01-dice-and-a-caller.html").as_uri())
    tab.wait_for_function("Reveal.isReady()")
    expect(tab.get_by_text("Behind a screen, two people")).to_be_hidden()
    with tab.expect_popup() as speaker:
        tab.keyboard.press("s")
    expect(speaker.value.locator(".speaker-controls-notes")).to_contain_text("Behind a screen")
