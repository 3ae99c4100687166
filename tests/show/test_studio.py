import numpy as np
import pytest
import soundfile

from lvmbook import audio, listen, metrics, recordings, widgets
from lvmbook.show.studio.jobs import JOBS

VOICE = recordings.load("f1_allison").cut(0, 6)


@pytest.fixture
def studio(tmp_path):
    return widgets.studio(tmp_path / "takes")


def send(studio, content, name, recorded=False, place=0):
    """As the browser does: in chunks, and then the name."""
    for start in range(0, len(content), 50_000):
        studio._transfer._receive(None, {"id": "1"}, [content[start : start + 50_000]])
    studio._transfer._receive(
        None, {"id": "1", "name": name, "recorded": recorded, "place": place}, []
    )


@pytest.fixture
def wav(tmp_path):
    soundfile.write(tmp_path / "a.wav", VOICE.resample(44100).samples, 44100)
    return (tmp_path / "a.wav").read_bytes()


@pytest.mark.parametrize("job", JOBS)
def test_every_method_of_every_job_runs_and_stays_for_comparison(studio, job):
    studio.job.value = job
    for marker in studio.markers:
        marker.span.value = marker.span.value[0], marker.span.value[0] + 2.5
    for method in JOBS[job].methods:
        studio.method.value = method
        studio.run()
    assert {name.rpartition(" by ")[2] for name in studio.parts} == {
        "as recorded",
        *JOBS[job].methods,
    }
    studio.markers[0].span.value = studio.markers[0].span.value[0], studio.markers[0].span.max
    studio.run()
    assert len(studio.parts) <= 3
    studio.comparison.trial.index = 0
    assert len(studio.parts) > len(JOBS[job].methods)


def test_the_example_really_separates(studio):
    studio.run()
    her = recordings.load("f5_kiriaki").cut(17, 25)
    mixture, part, _ = studio.parts.values()
    assert metrics.snr_improvement(her, part, mixture) > 9
    assert "rehearsal" in studio.message.value


def test_a_name_stays_text_and_a_second_file_of_that_name_replaces_nothing(studio, wav):
    for _ in range(2):
        send(studio, wav, "<img src=x> Zoë.wav")
    assert "&lt;img src=x&gt; Zoë.wav" in studio.message.value
    assert studio.markers[0].choice.options[-2:] == (
        "<img src=x> Zoë.wav",
        "<img src=x> Zoë.wav (2)",
    )
    assert studio.markers[0].stretch.rate == 44100 and not studio.store.folder.exists()


def test_takes_are_kept_and_found_again(studio, wav):
    for _ in range(2):
        send(studio, wav, "take.wav", recorded=True)
    assert [path.read_bytes() for path in studio.store.folder.iterdir()] == [wav, wav]
    again = widgets.studio(studio.store.folder).markers[0]
    again.choice.index = 0
    assert again.stretch.duration == pytest.approx(6)


def test_a_new_sound_is_chosen_and_the_old_ones_marks_come_back(studio):
    studio.add("mine", VOICE)
    studio.markers[1].span.value = 1, 2
    studio.add("another", VOICE)
    assert [marker.choice.value for marker in studio.markers] == ["another"] * 3
    studio.markers[1].choice.value = "mine"
    studio.job.index = 1
    assert (studio.markers[1].choice.value, studio.markers[1].span.value) == ("mine", (1, 2))


def test_files_that_come_together_fill_the_rows_and_no_error_is_lost(studio, wav):
    for place, (content, name) in enumerate([(wav, "a.wav"), (b"", "b.wav"), (wav, "c.wav")]):
        send(studio, content, name, place=place)
    assert [marker.choice.value for marker in studio.markers] == ["a.wav", "a.wav", "c.wav"]
    assert "b.wav is empty" in studio.message.value


@pytest.mark.parametrize(
    ("keep", "message"), [(0, "x.wav is empty"), (30, "x.wav is not a sound"), (99_999, "cut off")]
)
def test_a_bad_file_is_named(studio, wav, keep, message):
    send(studio, wav[:keep], "x.wav")
    assert message in studio.message.value


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        ([(0, 6), (0, 6), (0, 6)], "marked in the same place"),
        ([(4, 6), (0, 3), (2, 4)], "marked in the same place"),
        ([(4, 6), (1, 1), (2, 4)], "Nothing is marked"),
        ([(4, 6), (1, 1.1), (2, 4)], "too short"),
    ],
)
def test_bad_marks_say_what_to_do(studio, marks, message):
    studio.add("mine", VOICE)
    for marker, span in zip(studio.markers, marks, strict=True):
        marker.span.value = span
    studio.run()
    assert message in studio.message.value and studio.parts == {}


def test_matched_levels_are_equal_but_silence_is_not_blown_up():
    sounds = {"a": VOICE, "b": 0.2 * VOICE, "c": 1e-4 * VOICE, "d": audio.Sound([0], 8000)}
    levels = np.array([sound.rms for sound in listen(sounds, matched=True).sounds.values()])
    assert levels / levels[0] == pytest.approx([1, 1, 1e-3, 0])
