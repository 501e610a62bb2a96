import contextlib
import os

import pytest
from hypothesis import HealthCheck, settings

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
