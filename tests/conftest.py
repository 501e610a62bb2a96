import contextlib
import os

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.club", "tests.games.cases")

from tests.club import Club, RealClub  # noqa: E402

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.fixture
def start_rig():
    """Starts mail servers with the options given, and stops them after the test."""
    # The rig needs Unix, so it is imported only by the tests that use it.
    absent = "Dovecot is not installed (on Debian: apt-get install dovecot-imapd)"
    if os.name == "posix":
        from tests.mailrig import MailRig, find_dovecot
    if os.name != "posix" or find_dovecot() is None:
        if "CI" in os.environ:
            pytest.fail(absent)
        pytest.skip(absent)
    with contextlib.ExitStack() as stack:
        yield lambda *users, **options: stack.enter_context(MailRig(*users, **options))


@pytest.fixture
def rig(start_rig):
    """Dovecot and an SMTP server, with accounts for the judge, the GM, a stranger and each seat."""
    return start_rig()


@pytest.fixture
def new_club(tmp_path, monkeypatch):
    """Makes clubs. The judge's clock follows the first."""
    clubs = []
    monkeypatch.setattr("judge.campaign.home.wall_clock", lambda: clubs[0].now)

    def make(kind=Club, *args, **options):
        clubs.append(kind(tmp_path / f"home-{len(clubs)}", *args, **options))
        return clubs[-1]

    return make


@pytest.fixture
def club(new_club):
    return new_club()


@pytest.fixture
def saxons(club):
    """A campaign of Heptarchy whose welcomes have just gone out."""
    return club.start()


@pytest.fixture
def real_club(new_club, rig):
    return new_club(RealClub, rig)
