import av
import numpy as np
import pytest
import soundfile
from numpy.testing import assert_allclose, assert_array_equal

from lvmbook import audio
from lvmbook.sound import files


def tone(rate, hertz=440):
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(rate) / rate)


def encode(path, codec, rate):
    """One second of stereo, with a tone on the left and silence on the right."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate=rate, layout="stereo")
        channels = np.stack([tone(rate), np.zeros(rate)]).astype(np.float32)
        frame = av.AudioFrame.from_ndarray(channels, format="fltp", layout="stereo")
        frame.rate = rate
        container.mux([*stream.encode(frame), *stream.encode(None)])


@pytest.mark.parametrize(
    ("suffix", "subtype"),
    [
        *(
            ("wav", subtype)
            for subtype in ("PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW")
        ),
        ("flac", "PCM_24"),
        ("aiff", "PCM_16"),
        ("rf64", "PCM_16"),
    ],
)
@pytest.mark.parametrize("channels", [1, 2, 3, 8])
def test_load_gives_the_mean_of_the_channels(tmp_path, suffix, subtype, channels):
    path = tmp_path / f"Zoë's take #1 (50%).{suffix}"
    soundfile.write(
        path, np.random.default_rng(0).uniform(-0.9, 0.9, (5000, channels)), 22050, subtype
    )
    sound = audio.load(path, rate=None)
    assert sound.rate == 22050
    assert_allclose(sound.samples, soundfile.read(path, always_2d=True)[0].mean(axis=1), atol=1e-6)


@pytest.mark.parametrize(
    ("suffix", "codec", "rate"),
    [
        ("m4a", "aac", 44100),
        ("m4a", "alac", 44100),
        ("mp3", "mp3", 32000),
        ("opus", "libopus", 48000),
        ("webm", "libopus", 48000),
    ],
)
def test_compressed_files_keep_their_length_pitch_and_level(tmp_path, suffix, codec, rate):
    encode(tmp_path / f"memo.{suffix}", codec, rate)
    sound = audio.load(str(tmp_path / f"memo.{suffix}"))
    assert (sound.rate, sound.duration) == (16000, pytest.approx(1, abs=0.06))
    assert np.abs(np.fft.rfft(sound.samples, 16000)).argmax() == 440
    assert sound.cut(0.2, 0.8).rms == pytest.approx(0.25 / np.sqrt(2), rel=0.06)


@pytest.mark.parametrize("between", [b"", bytes(2000), b"LYRICSBEGIN" + b"la " * 300])
def test_mp3s_that_were_joined_padded_or_tagged(tmp_path, between):
    encode(tmp_path / "one.mp3", "mp3", 32000)
    (tmp_path / "two.mp3").write_bytes(2 * ((tmp_path / "one.mp3").read_bytes() + between))
    assert audio.load(tmp_path / "two.mp3").duration == pytest.approx(2, abs=0.15)


def test_a_file_that_changes_rate_midway(tmp_path):
    for name, rate in ("a.aac", 44100), ("b.aac", 22050):
        encode(tmp_path / name, "aac", rate)
    (tmp_path / "both.aac").write_bytes(
        (tmp_path / "a.aac").read_bytes() + (tmp_path / "b.aac").read_bytes()
    )
    assert audio.load(tmp_path / "both.aac").duration == pytest.approx(2, abs=0.2)


@pytest.mark.parametrize("content", [b"Dear diary,\n" * 50, b"RIFF\x24\x00\x00\x00WAVE"])
def test_a_file_that_is_not_sound(tmp_path, content):
    (tmp_path / "notes.wav").write_bytes(content)
    with pytest.raises(ValueError, match=r"notes.wav is not a sound file"):
        audio.load(tmp_path / "notes.wav")


def test_a_picture_or_an_empty_recording_holds_no_sound(tmp_path):
    from PIL import Image

    Image.new("RGB", (8, 8)).save(tmp_path / "cover.png")
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), 8000)
    for name in "cover.png", "empty.wav":
        with pytest.raises(ValueError, match=f"{name} holds no sound"):
            audio.load(tmp_path / name)


def test_tags_in_an_old_encoding(tmp_path):
    with soundfile.SoundFile(tmp_path / "old.wav", "w", 16000, 1) as file:
        file.title = "Cafe"
        file.write(tone(16000))
    (tmp_path / "old.wav").write_bytes(
        (tmp_path / "old.wav").read_bytes().replace(b"Cafe", b"Caf\xe9")
    )
    assert audio.load(tmp_path / "old.wav").duration == 1


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file at"):
        audio.load(tmp_path / "nowhere.wav")


def test_a_file_past_the_limit_is_refused(tmp_path):
    soundfile.write(tmp_path / "day.wav", np.zeros(10 * files.LONGEST_SECONDS + 100), 10)
    with pytest.raises(ValueError, match="over 2 hours"):
        audio.load(tmp_path / "day.wav")


def test_wav_keeps_every_sample_however_loud(tmp_path):
    loud = audio.Sound(100 * tone(16000), 16000)
    audio.save(tmp_path / "loud.WAV", loud)
    assert_array_equal(audio.load(tmp_path / "loud.WAV").samples, loud.samples)


def test_flac_does_not_wrap_at_full_scale_and_refuses_to_clip(tmp_path):
    audio.save(tmp_path / "full.flac", audio.Sound([1, -1, 0.25], 16000))
    assert_allclose(audio.load(tmp_path / "full.flac").samples, [1, -1, 0.25], atol=1e-6)
    with pytest.raises(ValueError, match="would clip"):
        audio.save(tmp_path / "loud.flac", audio.Sound([1.01], 16000))
    assert not (tmp_path / "loud.flac").exists()


def test_save_replaces_a_file_only_when_told_to(tmp_path):
    path, sound = tmp_path / "mine.wav", audio.Sound([0.5], 16000)
    path.write_bytes(b"my only take")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        audio.save(path, sound)
    assert path.read_bytes() == b"my only take"
    audio.save(path, sound, overwrite=True)
    assert audio.load(path).samples.tolist() == [0.5]


def test_save_names_the_formats_that_it_writes(tmp_path):
    with pytest.raises(ValueError, match=r"\.wav or \.flac"):
        audio.save(tmp_path / "song.mp3", audio.Sound([0.5], 16000))
