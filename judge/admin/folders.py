"""Recognises a folder that is synced or on a network, where a database is not safe."""

import re
import subprocess
from contextlib import suppress
from pathlib import Path

_SYNCED = re.compile(
    r"(dropbox|onedrive|google ?drive|nextcloud|owncloud)( ?[-(].*)?|my drive|icloud ?drive"
    r"|mobile documents|cloudstorage|box sync|megasync|pcloud ?drive|proton drive|seafile",
    re.IGNORECASE,
)
_SYNC_MARKS = (".dropbox.cache", ".stfolder", ".sync", ".nextcloudsync.log", ".owncloudsync.log")
_REMOTE = re.compile(
    r"nfs\d?|cifs|smb\w*|afpfs|webdav|davfs|9p|afs|ceph|.*(sshfs|rclone|gvfs|s3fs).*"
)
_MOUNT = re.compile(r"(?m) on (/.*?) (?:type |\()([\w.-]+)")


def unsafe_folder(home: Path) -> str:
    """A warning, or nothing."""
    state = (home / "state").resolve()
    synced = next(filter(_is_synced, state.parents), None)
    if synced:
        what = f"{synced} seems to be synced, which can damage the database and spreads its secrets"
    elif state.drive.startswith("\\\\") or _REMOTE.fullmatch(_file_system(state)):
        what = f"{state} is on a network drive, where the database can be damaged"
    else:
        return ""
    return f"{what}. Move the home to this computer's own disk, and send only backups there."


def _is_synced(folder: Path) -> bool:
    with suppress(OSError):
        return bool(_SYNCED.fullmatch(folder.name)) or any(
            (folder / mark).exists() for mark in _SYNC_MARKS
        )
    return False


def _file_system(folder: Path) -> str:
    kinds = {Path(where): kind for where, kind in _MOUNT.findall(_mounts())}
    return next((str(kinds[each]) for each in (folder, *folder.parents) if each in kinds), "")


def _mounts() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.check_output("mount", text=True, errors="replace", timeout=5)
    return ""
