import contextlib
import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from judge.rules.reading import grammar
from judge.rules.reading.lalr import lalr

pytest.register_assert_rewrite("tests.club", "tests.games.cases")

from tests.club import Club, RealClub  # noqa: E402
from tests.scaffolded import Scaffolded, forget_installed_game  # noqa: E402

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


def pytest_configure(config):
    # The tests share one cache, which is not the user's.
    os.environ["XDG_CACHE_HOME"] = str(config.rootpath / ".pytest_cache")
    # The judge waits for the disk at every mail, so its homes are quicker in memory.
    if os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 2e9:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


def pytest_collection_finish():
    # As in the judge's own process, the collector would spend long on objects that never die.
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_sessionfinish():
    gc.freeze()


def lacking(reason):
    (pytest.fail if "CI" in os.environ else pytest.skip)(reason)


@pytest.fixture(scope="module")
def browser():
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (binary and driver):
        lacking("Chromium is not installed (on Debian: apt-get install chromium chromium-driver)")

    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = binary
    for flag in (
        *("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync"),
        *("disable-background-networking", "disable-component-update"),
        # Chromium will not start as root with its sandbox on.
        *(["no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
    ):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        yield chromium


@pytest.fixture
def start_rig():
    """Starts mail servers with the options given, and stops them after the test."""
    # The rig needs Unix, so it is imported only by the tests that use it.
    absent = "Dovecot is not installed (on Debian: apt-get install dovecot-imapd)"
    if os.name == "posix":
        from tests.mailrig import MailRig, find_dovecot
    if os.name != "posix" or find_dovecot() is None:
        lacking(absent)
    with contextlib.ExitStack() as stack:
        yield lambda *users, **options: stack.enter_context(MailRig(*users, **options))


@pytest.fixture
def rig(start_rig):
    """Dovecot and an SMTP server, with accounts for the judge, the GM, a stranger and each seat."""
    return start_rig()


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """The state of an empty home and of one with a campaign, made once for tests to copy."""
    folder = tmp_path_factory.mktemp("prepared")
    club = Club(folder / "home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("judge.campaign.core.home.wall_clock", lambda: club.now)
        club.judge("list")
        shutil.copytree(club.path / "state", folder / "empty")
        shutil.copytree(club.start().path / "state", folder / "saxons")
    return folder, club.now


@pytest.fixture
def new_club(tmp_path, monkeypatch, prepared):
    """Makes clubs. The judge's clock follows the first."""
    clubs = []
    monkeypatch.setattr("judge.campaign.core.home.wall_clock", lambda: clubs[0].now)

    def make(kind=Club, *args, **options):
        clubs.append(kind(tmp_path / f"home-{len(clubs)}", *args, **options))
        shutil.copytree(prepared[0] / "empty", clubs[-1].path / "state", dirs_exist_ok=True)
        return clubs[-1]

    return make


@pytest.fixture
def club(new_club):
    return new_club()


@pytest.fixture
def saxons(club, prepared):
    """A campaign of Heptarchy whose welcomes have just gone out."""
    folder, club.now = prepared
    shutil.copytree(folder / "saxons", club.path / "state", dirs_exist_ok=True)
    return club


@pytest.fixture(scope="session")
def kept_clubs():
    return {}


@pytest.fixture
def kept(club, kept_clubs, tmp_path_factory):
    """Gives the club as a function leaves it, which is called only once for all the tests."""

    def as_left_by(prepare):
        if prepare not in kept_clubs:
            prepare(club)
            copy = shutil.copytree(club.path / "state", tmp_path_factory.mktemp("kept") / "state")
            kept_clubs[prepare] = copy, club.now, club.name, club.next_serial()
        folder, club.now, club.name, serial = kept_clubs[prepare]
        shutil.copytree(folder, club.path / "state", dirs_exist_ok=True)
        while club.next_serial() < serial:
            pass
        return club

    return as_left_by


@pytest.fixture
def real_club(new_club, rig):
    return new_club(RealClub, rig)


_parsers = {}


def _parser(text, options):
    if text not in _parsers:
        _parsers[text] = lalr(text, **options)
    return _parsers[text]


@pytest.fixture
def border_war(club, tmp_path, monkeypatch):
    """The scaffolded game, made visible as an installer would."""
    game = Scaffolded(club, tmp_path / "border-war")
    monkeypatch.syspath_prepend(game.folder)
    forget_installed_game()
    # The judge keeps a parser by its grammar's path, which is new in each test.
    monkeypatch.setattr(grammar, "lalr", lambda text, **options: _parser(text, options))
    monkeypatch.setenv("PYTHONPATH", str(game.folder))
    # An edit within the same second must not be hidden by compiled code.
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    yield game
    forget_installed_game()
