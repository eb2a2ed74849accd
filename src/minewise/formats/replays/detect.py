"""Telling the replay formats apart: by content where they have a signature, and otherwise by name."""

from collections.abc import Callable
from contextlib import suppress

from minewise.errors import FormatError
from minewise.formats.replays import mvf, rmv
from minewise.formats.replays.avf import read_avf
from minewise.formats.replays.evf import read_evf, read_evfs
from minewise.formats.replays.rawvf import looks_like_rawvf, read_rawvf
from minewise.formats.replays.recording import RecordedGame, Recording
from minewise.formats.text import MAX_REPLAY_BYTES

Reader = Callable[[bytes], Recording]

SET_SUFFIX = ".evfs"
READERS: dict[str, Reader] = {
    ".avf": read_avf,
    ".evf": read_evf,
    SET_SUFFIX: read_evfs,
    ".mvf": mvf.read_mvf,
    ".rawvf": read_rawvf,
    ".rmv": rmv.read_rmv,
}


def reader_for(data: bytes, name: str) -> Reader | None:
    """None unless its signature or its name says that it is a replay."""
    if data.startswith(rmv.SIGNATURE):
        return rmv.read_rmv
    if mvf.SIGNATURE.match(data):
        return mvf.read_mvf
    if looks_like_rawvf(data):
        return read_rawvf
    return next((read for extension, read in READERS.items() if name.lower().endswith(extension)), None)


def is_replay(data: bytes, name: str) -> bool:
    """Whether it says that it is one, sound or not, or else reads as one."""
    try:
        return bool(reader_for(data, name) or read_replay(data))
    except FormatError:
        return False


def read_replay(data: bytes, name: str = "") -> RecordedGame:
    if not data:
        raise FormatError("it is empty")
    if len(data) > MAX_REPLAY_BYTES:
        raise FormatError(f"it is over {MAX_REPLAY_BYTES // 10**6} MB, which no replay is")
    if read := reader_for(data, name):
        return read(data).play()
    # As from a pipe. Nothing else passes for one of these from end to end.
    for read in (read_evf, read_avf, read_evfs):
        with suppress(FormatError):
            return read(data).play()
    raise FormatError("it is not a replay that minewise knows: AVF, EVF, EVFS, MVF, RMV or RAWVF")
