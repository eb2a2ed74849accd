"""Whether a folder is on another machine."""

import os
import sys
from contextlib import suppress
from pathlib import Path

_MOUNTS = Path("/proc/self/mountinfo")
_SHARED = ("nfs", "cifs", "smb", "afs", "ceph", "lustre", "gpfs", "9p", "virtiofs", "vboxsf", "fuse.")
"""How the names of Linux's shared file systems begin. Most of FUSE's are remote, as sshfs is."""


def is_on_a_network(folder: Path) -> bool:
    """Where that cannot be told, it is taken to be: that only makes saving slower."""
    with suppress(OSError):
        if sys.platform == "win32":
            return folder.resolve().drive.startswith("\\\\")  # A mapped drive resolves to its server's name.
        if _MOUNTS.exists():
            return _file_system_of(folder).startswith(_SHARED)
        import subprocess

        local = subprocess.run(["df", "-l", folder.absolute()], capture_output=True, check=False)
        return len(local.stdout.splitlines()) < 2  # Below its heading, it lists the folder only if local.
    return True


def _file_system_of(folder: Path) -> str:
    if sys.platform != "win32":
        device = folder.stat().st_dev
        for line in _MOUNTS.read_text("utf-8", "replace").splitlines():
            if line.split()[2] == f"{os.major(device)}:{os.minor(device)}":
                return line.partition(" - ")[2].split()[0]
    return ""  # A local Btrfs subvolume is not listed.
