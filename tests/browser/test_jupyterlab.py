import re
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect


def pixels(image):
    """A digest of what the browser has really decoded."""
    return image.evaluate(
        """async image => {
            await image.decode();
            const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
            const context = canvas.getContext("2d");
            context.drawImage(image, 0, 0);
            const {data} = context.getImageData(0, 0, canvas.width, canvas.height);
            return data.reduce((digest, byte) => (digest * 31 + byte) | 0, 0);
        }"""
    )


def test_the_book_opens_on_chapter_0_with_sound_that_plays(page, server, lab):
    elsewhere = []
    local = (server["url"], "data:", "blob:")
    page.on("request", lambda r: r.url.startswith(local) or elsewhere.append(r.url))
    lab("")
    expect(page.locator("h1")).to_contain_text("Start here")

    clip = page.get_by_label("woman, separated", exact=True)
    assert clip.evaluate("audio => audio.paused")
    clip.evaluate("audio => { audio.muted = true; return audio.play() }")
    assert clip.evaluate("audio => audio.duration") == pytest.approx(8, abs=0.01)

    page.get_by_label("second voice", exact=True).select_option("f2_june")
    expect(page.locator(".widget-html p")).to_contain_text("f1_allison and f2_june")
    assert elsewhere == []


def test_a_slider_changes_its_picture_and_hints_unfold_in_turn(page, lab):
    lab("lab/tree/01-dice-and-a-caller.ipynb")
    widget = page.locator(".widget-vbox").first
    image, handle = widget.locator("img"), widget.locator(".noUi-handle").first
    expect(widget).to_contain_text("After 20 rolls")
    before, source = pixels(image), image.get_attribute("src")

    handle.hover()
    page.mouse.down()
    page.mouse.move(1200, handle.bounding_box()["y"], steps=10)
    expect(widget).to_contain_text("After 10,000 rolls")  # while still dragging
    page.mouse.up()
    expect(image).not_to_have_attribute("src", source)
    assert pixels(image) != before

    verdict = page.locator(".jp-OutputArea-output", has_text="Not answered").first
    for title in "Hint 1", "Hint 2", "Worked solution":
        inside = verdict.locator(f"summary:has-text('{title}') + p")
        expect(inside).to_be_hidden()
        verdict.get_by_text(title).click()
        expect(inside).to_be_visible()
    expect(verdict).not_to_contain_text(re.compile(r"\$"))  # the mathematics was typeset


def test_the_server_is_on_loopback_and_wants_its_token(server):
    assert server["hostname"] == "127.0.0.1"
    with pytest.raises(HTTPError, match="403") as refusal:
        build_opener(ProxyHandler({})).open(f"{server['url']}api/contents")
    refusal.value.close()
