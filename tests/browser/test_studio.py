"""A reader's own sound, from Chromium's fake microphone to a downloaded file."""

import re
from pathlib import Path

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect
from scipy.signal import correlate

from lvmbook import audio, metrics, recordings

HER, HIM = recordings.load("f5_kiriaki"), recordings.load("m4_krasimir")
TRUTH = audio.balance(HER.cut(17, 21), HIM.cut(17, 21))
TAKE = np.concatenate([HER.cut(0, 5).samples, HIM.cut(0, 5).samples, sum(TRUTH).samples])
OPEN_THE_STUDIO = "from lvmbook import widgets\nwidgets.studio()"
LONG_JOB = """
import numpy as np
from lvmbook import audio, recordings, separation
sounds = [recordings.load(name) for name in ("f1_allison", "m1_carlo")]
voices = [separation.learn(sound) for sound in sounds]
separation.separate(audio.Sound(np.resize(sounds[0].samples, 1800 * 16000), 16000), voices)
"""


@pytest.fixture(scope="module")
def flags(tmp_path_factory):
    path = tmp_path_factory.mktemp("microphone") / "take.wav"
    soundfile.write(path, TAKE, 16000)
    return [
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={path}%noloop",
    ]


def mark(page, row, start, end):
    readout = page.locator(".lvmbook-studio .widget-readout").nth(row)
    readout.fill(f"{start} - {end}")
    readout.press("Enter")
    expect(page.get_by_alt_text(f"marked from {start:.1f} to {end:.1f} s")).to_be_visible()


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Save {name}").click()
    return audio.load(download.value.path(), rate=None)


def test_record_mark_separate_and_download(notebook, page, server):
    elsewhere = []
    local = (server["url"], "data:", "blob:")
    page.on("request", lambda r: r.url.startswith(local) or elsewhere.append(r.url))
    page.context.grant_permissions(["microphone"])
    studio = notebook(OPEN_THE_STUDIO).locator(".lvmbook-studio")
    studio.get_by_role("button", name="Record").click()
    expect(studio).to_contain_text("15 s")
    studio.get_by_role("button", name="Stop recording").click()
    expect(studio).to_contain_text("The take is saved in")
    assert len(list(Path(server["root_dir"], "my-recordings").glob("take *.webm"))) == 1

    for row, span in enumerate([(10.5, 13.5), (0.3, 4.7), (5.3, 9.7)]):
        mark(page, row, *span)
    studio.get_by_role("button", name="Run").click()
    expect(studio).to_contain_text("A rehearsal by exemplar")
    hers, his = (saved(page, f"{which} source").resample(16000) for which in ("first", "second"))
    delay = correlate(sum(TRUTH).samples, (hers + his).samples, "valid").argmax()
    truth = [sound.samples[delay : delay + len(hers.samples)] for sound in TRUTH]
    assert metrics.bss_eval(truth, [hers.samples, his.samples]).sdr.min() > 5
    assert elsewhere == []


def test_a_refused_microphone_then_a_large_file_and_the_stop_button(notebook, page, tmp_path):
    studio = notebook(OPEN_THE_STUDIO).locator(".lvmbook-studio")
    studio.get_by_role("button", name="Record").click()
    expect(studio).to_contain_text(re.compile("microphone was refused.*open the file"))

    soundfile.write(tmp_path / "long.wav", np.tile(TAKE, 60), 16000)
    name, content = "<b>Zoë</b> & co.wav", (tmp_path / "long.wav").read_bytes()
    assert len(content) > 20e6  # twice what Jupyter takes in one message
    studio.locator("[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})
    expect(studio).to_contain_text(f"{name} lasts 840.0 s")
    mark(page, 1, 0, 5)
    mark(page, 2, 5, 10)
    studio.get_by_role("button", name="Run").click()
    expect(studio.locator(".progress-bar")).not_to_have_attribute("style", re.compile("width: 0%"))
    studio.get_by_role("button", name="Stop").click()
    expect(studio).to_contain_text("Stopped.")

    mark(page, 0, 10, 14)
    studio.get_by_role("button", name="Run").click()
    assert saved(page, "first source").duration == 4


def test_a_long_job_in_a_cell_shows_a_bar_and_can_be_interrupted(notebook):
    after = "print(separation.separate(sounds[0].cut(0, 1), voices))"
    page = notebook(LONG_JOB, after, wait=False)
    expect(page.locator(".jp-OutputArea")).to_contain_text(["Separating"])
    page.evaluate("window.jupyterapp.commands.execute('notebook:interrupt-kernel')")
    expect(page.locator(".jp-OutputArea")).to_contain_text(["KeyboardInterrupt"])
    page.locator(".jp-CodeCell .cm-content").nth(1).press("Shift+Enter")
    expect(page.locator(".jp-OutputArea")).to_contain_text(["[Sound(1.00 s at 16000 Hz), Sound"])
