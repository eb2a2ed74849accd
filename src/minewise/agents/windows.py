"""Windows has no process groups to end, and a worker is ended there with no chance to tidy up."""

import ctypes
import struct
import sys
from functools import cache

_EXTENDED_LIMITS = 9
_KILL_ON_CLOSE = 0x2000
_FLAGS_AT = 16
_LIMITS_BYTES = 144 if struct.calcsize("P") == 8 else 112
_THIS_PROCESS = ctypes.c_void_p(-1)


@cache
def end_children_with_this_process() -> None:
    """Join a job that kills its members once its only handle, which is ours, is closed. Children join too."""
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job, limits = (
            ctypes.c_void_p(kernel.CreateJobObjectW(None, None)),
            ctypes.create_string_buffer(_LIMITS_BYTES),
        )
        struct.pack_into("I", limits, _FLAGS_AT, _KILL_ON_CLOSE)
        if kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, _LIMITS_BYTES):
            kernel.AssignProcessToJobObject(job, _THIS_PROCESS)
