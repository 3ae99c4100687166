import io
from types import SimpleNamespace

import av
import numpy as np
import pytest
import soundfile
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from lvmbook import audio, bandwidth, recordings, separation
from lvmbook.sound.clip import LONGEST_SECONDS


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
    soundfile.write(tmp_path / "day.wav", np.zeros(10 * LONGEST_SECONDS + 100), 10)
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


def write_speech(path, codec, rate=48000, *, video=None, to=None, options=None):
    """Six seconds of speech, with this many seconds of pictures beside it."""
    samples = recordings.load("f1_allison").cut(0, 6).resample(rate).samples
    with av.open(to or str(path), "w", format=to and path.suffix[1:], options=options) as container:
        stream = container.add_stream(codec, rate=rate, layout="mono")
        if video:
            pictures = container.add_stream("mpeg4", rate=5, width=16, height=16)
            for _ in range(5 * video):
                container.mux(pictures.encode(av.VideoFrame(16, 16, "yuv420p")))
            container.mux(pictures.encode(None))
        frame = av.AudioFrame.from_ndarray(samples[None].copy(), format="flt", layout="mono")
        frame.rate, frame.pts = rate, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])


@pytest.mark.parametrize(
    ("suffix", "codec"),
    [
        ("wav", "pcm_s16le"),
        ("aiff", "pcm_s16be"),
        ("flac", "flac"),
        ("mp3", "mp3"),
        ("opus", "libopus"),
        ("webm", "libopus"),
        ("m4a", "aac"),
    ],
)
def test_a_cut_off_file_is_named_and_its_start_can_be_had(tmp_path, suffix, codec):
    path = tmp_path / f"Zoë's take.{suffix}"
    write_speech(path, codec, options={"movflags": "faststart"} if suffix == "m4a" else None)
    whole = audio.load(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    with pytest.raises(ValueError, match=f"{path.name} is cut off"):
        audio.load(path)
    start = audio.load(path, partial=True)
    assert 2 < start.duration < 5
    assert_allclose(start.cut(0, 2).samples, whole.cut(0, 2).samples, atol=1e-4)


@pytest.mark.parametrize(("suffix", "codec"), [("webm", "libopus"), ("wav", "pcm_s16le")])
def test_a_file_that_was_streamed_states_no_length_and_is_whole(tmp_path, suffix, codec):
    path, pieces = tmp_path / f"take.{suffix}", []
    write_speech(path, codec, to=SimpleNamespace(write=lambda data: pieces.append(bytes(data))))
    path.write_bytes(b"".join(pieces))
    assert audio.load(path).duration == pytest.approx(6, abs=0.05)


@pytest.mark.parametrize("suffix", ["mp4", "mkv"])
def test_the_sound_track_of_a_video_that_goes_on_longer(tmp_path, suffix):
    write_speech(tmp_path / f"clip.{suffix}", "aac", video=9)
    assert audio.load(tmp_path / f"clip.{suffix}").duration == pytest.approx(6, abs=0.05)


def test_an_mp3_with_cover_art(tmp_path):
    write_speech(tmp_path / "song.mp3", "mp3", options={"id3v2_version": "0"})
    cover = io.BytesIO()
    Image.effect_noise((200, 200), 50).save(cover, "PNG")
    picture = b"\0image/png\0\3\0" + cover.getvalue()
    frame = b"APIC" + len(picture).to_bytes(4) + b"\0\0" + picture
    tag = b"ID3\3\0\0" + bytes(len(frame) >> shift & 127 for shift in (21, 14, 7, 0)) + frame
    (tmp_path / "art.mp3").write_bytes(tag + (tmp_path / "song.mp3").read_bytes())
    assert_array_equal(*(audio.load(tmp_path / name).samples for name in ("art.mp3", "song.mp3")))


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (11025, 6), (96000, 32), (192000, 2)])
def test_any_rate_and_any_number_of_channels(tmp_path, rate, channels):
    soundfile.write(tmp_path / "a.wav", np.tile(tone(rate), (channels, 1)).T, rate, "FLOAT")
    assert_allclose(
        audio.load(tmp_path / "a.wav").samples[400:-400], tone(16000)[400:-400], atol=1e-3
    )


def test_an_empty_file_and_a_short_one_are_named(tmp_path):
    (tmp_path / "nothing.m4a").touch()
    with pytest.raises(ValueError, match=r"nothing\.m4a is empty"):
        audio.load(tmp_path / "nothing.m4a")
    soundfile.write(tmp_path / "blip.wav", tone(44100)[:900], 44100)
    for task in separation, bandwidth:
        with pytest.raises(ValueError, match=r"from blip\.wav lasts 0\.0204 s, which is too short"):
            task.learn(2 * audio.load(tmp_path / "blip.wav").cut(0))


def test_an_mp3_whose_download_left_a_hole(tmp_path):
    write_speech(tmp_path / "song.mp3", "mp3")
    content = (tmp_path / "song.mp3").read_bytes()
    (tmp_path / "song.mp3").write_bytes(content[: len(content) // 2].ljust(len(content), b"\0"))
    with pytest.raises(ValueError, match="cut off or damaged"):
        audio.load(tmp_path / "song.mp3")
