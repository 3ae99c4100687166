import pytest
import soundfile
from numpy.testing import assert_allclose

from lvmbook import audio, experiments, recordings

HALVES = repr, lambda mixture, _: [0.5 * mixture] * 2


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "voices"
    folder.mkdir()
    audio.save(folder / "ann.WAV", recordings.load("f2_june").cut(0, 26).resample(22050))
    audio.save(folder / "bob.flac", recordings.load("m3_joe").cut(0, 26))
    return folder


def test_a_folder_scores_as_its_recordings_do(folder):
    table = experiments.two_speakers(HALVES, speakers=folder)
    books = experiments.two_speakers(HALVES, speakers=["f2_june", "m3_joe"])
    assert_allclose(table["sdr"], books["sdr"], atol=0.01)


def test_every_recording_is_found_among_the_clutter(folder, monkeypatch):
    samples = recordings.load("m1_carlo").cut(0, 26).samples
    soundfile.write(folder / "cy.take 2.mp3", samples, 16000)
    soundfile.write(folder / "di.w64", samples, 16000)
    (folder / "__MACOSX").mkdir()
    for name in "README", "ann.txt", ".DS_Store", "._ann.WAV", "Thumbs.db", "__MACOSX/._bob.flac":
        (folder / name).write_bytes(b"\0\5\26\7 no sound here" * 200)
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(folder.parent))
    table = experiments.speech_in_noise(HALVES, speakers="f1_allison", noises="~/voices")
    assert list(table["other"]) == ["ann", "bob", "cy.take 2", "di"]


def test_recordings_in_a_subfolder_are_left_out_with_a_warning(folder):
    (folder / "old").mkdir()
    audio.save(folder / "old" / "cy.wav", recordings.load("m1_carlo"))
    with pytest.warns(UserWarning, match="old are left out"):
        assert len(experiments.two_speakers(HALVES, speakers=folder)) == 2


def test_every_unusable_recording_is_named_at_once(folder):
    whole = (folder / "bob.flac").read_bytes()
    files = {"ann.flac": whole, "cut.bak": whole[:99999], "empty.WAV": b"", "junk.mp3": b"junk"}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    with pytest.raises(ValueError, match=r"(?s)ann.WAV and ann.flac.*cut.bak.*empty.WAV.*junk.mp3"):
        experiments.two_speakers(HALVES, speakers=folder)


def test_every_short_recording_is_named_at_once(folder):
    for name, seconds in ("cy", 3), ("di", 24.99):
        audio.save(folder / f"{name}.wav", recordings.load("m1_carlo").cut(0, seconds))
    with pytest.raises(ValueError, match=r"'cy' lasts 3 s, 'di' lasts 24.99 s, .* needs 25 s"):
        experiments.two_speakers(HALVES, speakers=folder)


def test_an_empty_or_missing_folder(tmp_path):
    for given, advice in (
        (tmp_path, "holds no recordings"),
        (tmp_path / "missing", "no folder at"),
        ("f1_alison", "neither a folder.*f1_allison"),
    ):
        with pytest.raises(ValueError, match=advice):
            experiments.two_speakers(HALVES, speakers=given)
