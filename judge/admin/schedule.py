"""How to have the judge run every ten minutes, in the words of each system's scheduler."""

import plistlib
import re
import shlex
import sys
from pathlib import Path
from xml.sax.saxutils import escape

from judge.config import LOG
from judge.reports.render import renderer

LABEL = "pbm-judge"


def scheduling_advice(path: Path, platform: str) -> str:
    home, python = path.resolve(), Path(sys.executable)
    words = [str(python), "-m", "judge", "--home", str(home), "run"]
    # It opens no window, and so has nowhere to print but the log.
    windowless = python.with_name("pythonw.exe")
    job = {
        "Label": LABEL,
        "ProgramArguments": words,
        "StartInterval": 600,
        "RunAtLoad": True,
        "StandardOutPath": str(home / LOG),
        "StandardErrorPath": str(home / LOG),
    }
    return renderer().text(
        "schedule.txt",
        platform=platform,
        label=LABEL,
        log=home / LOG,
        # To cron a percent sign is a line break.
        cron=f"{shlex.join(words)} >> {shlex.quote(str(home / LOG))} 2>&1".replace("%", r"\%"),
        systemd=" ".join([_for_systemd(words[0]), *(_for_systemd(w, "%$") for w in words[1:])]),
        launchd=plistlib.dumps(job).decode(),
        program=_xml(f'"{windowless if windowless.exists() else python}"'),
        arguments=_xml(f"-m judge --home {_for_windows(str(home))} --log run"),
    )


def _for_systemd(word: str, doubled: str = "%") -> str:
    """Each of `doubled` would start a variable."""
    if re.fullmatch(r"[\w/.-]+", word):
        return word
    return '"' + re.sub(f"[{doubled}]", r"\g<0>\g<0>", re.sub(r'["\\]', r"\\\g<0>", word)) + '"'


def _for_windows(word: str) -> str:
    """Task Scheduler expands %NAME% and has no escape, but a name in quotes is no variable's."""
    parts = word.split("%") if word.count("%") > 1 else [word]
    escaped = (re.sub(r"(\\+)$", r"\1\1", re.sub(r'(\\*)"', r'\1\1\\"', part)) for part in parts)
    return "%".join(f'"{part}"' for part in escaped)


def _xml(text: str) -> str:
    """In ASCII, which is the same however an editor saves it."""
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()
