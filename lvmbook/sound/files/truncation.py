"""Tell that a file was cut off, as by a download that failed. FFmpeg plays most such files."""

import re
from dataclasses import dataclass
from pathlib import Path

import av

SLACK_SECONDS = 0.25  # encoders round and pad the length that they state
SLACK_BYTES = 64  # some programs count a WAV file's header twice
STATE_THEIR_LENGTH = {"aiff", "flac", "matroska", "mp4"}
UNKNOWN_SIZE = 0x7FFF0000  # a WAV file that was written to a pipe states at least this
LONGEST_OGG_PAGE, LONGEST_MP3_FRAME = 65_307, 1_441
MP3_SIZE = re.compile(rb"(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f].{4}(.{4})", re.DOTALL)


@dataclass
class Reading:
    """What turned up while a file's packets went by."""

    seconds: float = 0
    """The latest moment that any track reached."""
    short_packet: bool = False
    undecodable: bool = False
    first_byte: int | None = None
    """Where the first packet was in the file."""

    def note(self, packet: av.Packet) -> None:
        """Take account of a packet, from any track."""
        self.first_byte = self.first_byte or packet.pos
        self.short_packet |= packet.is_corrupt
        if packet.pts is not None and packet.time_base:
            end = float((packet.pts + (packet.duration or 0)) * packet.time_base)
            self.seconds = max(self.seconds, end)


def states_its_length(container: av.container.InputContainer) -> bool:
    """False if the container's duration is only FFmpeg's guess, from the size of the file."""
    if container.format.name == "mp3":  # the header that gives the length also gives a delay
        return bool(container.streams.audio[0].start_time)
    return container.format.name != "aac"


def is_cut_off(
    path: Path, container: av.container.InputContainer, reading: Reading, decoded_seconds: float
) -> bool:
    """Whether the file, which has been read to its end, promised more than it held."""
    formats = set(container.format.name.split(","))
    if reading.undecodable:
        return True
    if formats == {"ogg"}:
        return _ends_inside_a_page(path)
    if formats <= {"wav", "w64", "caf"}:
        return _lacks_stated_samples(path, reading)
    stated = (container.duration or 0) / av.time_base - SLACK_SECONDS
    if formats == {"mp3"}:  # if several were joined, the header is only about the first
        return _is_one_mp3(path, reading.first_byte or 0) and decoded_seconds < stated
    return bool(formats & STATE_THEIR_LENGTH) and reading.seconds < stated


def _is_one_mp3(path: Path, first_packet: int) -> bool:
    """Most MP3s begin with a frame that holds no sound, but gives the size of all the rest."""
    with path.open("rb") as file:
        file.seek(max(0, first_packet - LONGEST_MP3_FRAME))
        header = MP3_SIZE.search(file.read(min(first_packet, LONGEST_MP3_FRAME)))
    stated = int.from_bytes(header[1]) if header else 0
    return path.stat().st_size - first_packet <= 1.05 * stated


def _lacks_stated_samples(path: Path, reading: Reading) -> bool:
    with path.open("rb") as file:
        magic, size = file.read(4), int.from_bytes(file.read(4), "little")
    if magic != b"RIFF":
        return reading.short_packet
    return path.stat().st_size + SLACK_BYTES < size < UNKNOWN_SIZE


def _ends_inside_a_page(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 2 * LONGEST_OGG_PAGE))
        page = file.read().rpartition(b"OggS\0")[2]
    # After its mark, a page has 21 more bytes of header, a count of segments, and their lengths.
    return len(page) < 22 or len(page) < 22 + page[21] + sum(page[22 : 22 + page[21]])
