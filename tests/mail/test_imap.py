import time
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from judge.config import load_config
from judge.mail import imap, limits
from judge.mail.faults import MailFault
from judge.mail.headers import fingerprint
from judge.mail.letters import read_letter
from tests.flaky_proxy import FlakyProxy
from tests.mail.reading import JUDGE, mail
from tests.mailrig import free_ports

SINCE = datetime(2025, 7, 1, 12, 0, tzinfo=UTC)


def letter(name, body="Hello"):
    return mail(body, f"Subject: {name}", f"Message-ID: <{name}@example.test>")


def changed(config, **settings):
    return replace(config, imap=replace(config.imap, **settings))


def in_the_clear(config, proxy):
    return changed(config, port=proxy.port, security="none")


class Store:
    def __init__(self):
        self.cursors, self.arrivals, self.batches = {}, [], []

    def keep(self, arrivals, cursor):
        self.cursors[cursor.folder] = cursor
        self.arrivals += arrivals
        self.batches.append(len(arrivals))

    def poll(self, config):
        self.batches.clear()
        imap.poll(config, dict(self.cursors), SINCE, self.keep)
        return [read_letter(arrival, JUDGE, None).subject for arrival in self.arrivals]


@pytest.fixture
def store():
    return Store()


def test_each_letter_is_fetched_once_and_left_unseen(rig, config, store):
    rig.deliver(JUDGE, letter("first"))
    assert store.poll(config) == ["first"]
    assert store.poll(config) == ["first"]
    assert store.batches == []
    rig.deliver(JUDGE, letter("second"))
    assert store.poll(config) == ["first", "second"]
    assert store.arrivals[0].fingerprint == fingerprint(letter("first"))
    with rig.imap(JUDGE) as client:
        client.select_folder("INBOX")
        assert client.search("UNSEEN") == [1, 2]


def test_a_first_poll_starts_at_since_and_keeps_the_servers_times(rig, config, store, monkeypatch):
    winter = datetime(2026, 1, 1, 12, 0, tzinfo=UTC)
    times = {"a": SINCE - timedelta(days=9), "b": SINCE - timedelta(seconds=1), "c": SINCE}
    for name, arrived in (times | {"d": winter, "e": times["a"]}).items():
        rig.deliver(JUDGE, letter(name), arrived=arrived)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0")
        time.tzset()
        fetched = store.poll(config)
    time.tzset()
    assert fetched == ["c", "d"]
    assert [arrival.arrived for arrival in store.arrivals] == [SINCE, winter]
    assert (store.batches[-1], store.cursors["INBOX"].last_uid) == (0, 5)


def test_letters_in_junk_are_fetched_and_found(rig, config, store):
    rig.deliver(JUDGE, letter("misjudged"), folder="Junk")
    rig.deliver(JUDGE, letter("filed"), folder="Archive")
    assert store.poll(config) == ["misjudged"]
    assert imap.arrival_of(config, "misjudged")
    assert not imap.arrival_of(config, "filed")
    assert not imap.arrival_of(config, "Dál Riata")


@pytest.mark.parametrize(("folder", "use"), [("Spam", ""), ("Pourriel", "\\Junk")])
def test_junk_is_known_by_its_use_or_else_its_name(start_rig, tmp_path, store, folder, use):
    rig = start_rig(
        extra_conf="namespace inbox {\nmailbox Junk {\nauto = no\nspecial_use =\n}\n"
        f"mailbox {folder} {{\nspecial_use = {use}\n}}\n}}"
    )
    rig.deliver(JUDGE, letter("misjudged"), folder=folder)
    assert store.poll(load_config(rig.write_home(tmp_path))) == ["misjudged"]
    assert set(store.cursors) == {"INBOX", folder}


def test_a_junk_folder_that_is_renamed_is_followed(start_rig, tmp_path, store):
    rig = start_rig(extra_conf="namespace inbox {\nmailbox Junk {\nauto = no\nspecial_use =\n}\n}")
    config = load_config(rig.write_home(tmp_path))
    rig.deliver(JUDGE, letter("first"), folder="Spam")
    assert store.poll(config) == ["first"]
    with rig.imap(JUDGE) as client:
        client.rename_folder("Spam", "Bulk")
    rig.deliver(JUDGE, letter("second"), folder="Bulk")
    rig.deliver(JUDGE, letter("third"))
    assert sorted(store.poll(config)) == ["first", "first", "second", "third"]
    assert len(store.poll(config)) == 4


@pytest.mark.parametrize("part", ["", ".Junk"], ids=["inbox", "junk"])
def test_a_known_folder_that_will_not_open_fails_the_poll(rig, config, store, part):
    rig.deliver(JUDGE, letter("misjudged"), folder="Junk")
    store.poll(config)
    (rig.root / "home" / JUDGE / "Maildir" / part / "cur").chmod(0)
    (rig.root / "home" / JUDGE / "Maildir" / part / "new").chmod(0)
    with pytest.raises(MailFault):
        store.poll(config)


def test_a_new_uidvalidity_refetches_recent_letters_with_the_same_fingerprints(rig, config, store):
    rig.deliver(JUDGE, letter("ancient"), arrived=SINCE - timedelta(days=30))
    rig.deliver(JUDGE, letter("known"))
    store.poll(config)
    before = store.cursors["INBOX"].uidvalidity
    rig.renumber(JUDGE)
    rig.deliver(JUDGE, letter("new"))
    assert store.poll(config) == ["known", "known", "new"]
    assert store.cursors["INBOX"].uidvalidity != before
    assert store.arrivals[0].fingerprint == store.arrivals[1].fingerprint


def test_batches_are_bounded_in_count_and_bytes(rig, config, store, monkeypatch):
    monkeypatch.setattr(imap, "BATCH_LETTERS", 3)
    monkeypatch.setattr(imap, "BATCH_BYTES", 1000)
    store.poll(config)
    for name, size in zip("abcdef", (1, 1, 1, 1, 2000, 1), strict=True):
        rig.deliver(JUDGE, letter(name, "x" * size))
    assert store.poll(config) == list("abcdef")
    assert store.batches == [3, 1, 1, 1]


def test_only_the_headers_of_an_oversize_letter_are_fetched(rig, config, store, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LETTER_BYTES", 5000)
    rig.deliver(JUDGE, letter("huge", "photo\n" * 2000))
    with FlakyProxy(rig.imap_port) as proxy:
        assert store.poll(in_the_clear(config, proxy)) == ["huge"]
    assert b"photo" not in proxy.from_server
    assert "past the limit" in read_letter(store.arrivals[0], JUDGE, None).refusal


def test_a_letter_deleted_during_the_poll_is_passed_over(rig, config, store, monkeypatch):
    monkeypatch.setattr(imap, "BATCH_LETTERS", 1)
    for name in "abc":
        rig.deliver(JUDGE, letter(name))

    def keep(arrivals, cursor):
        store.keep(arrivals, cursor)
        if cursor.last_uid == 1:
            with rig.imap(JUDGE) as client:
                client.select_folder("INBOX")
                client.delete_messages([2])
                client.expunge()

    imap.poll(config, {}, SINCE, keep)
    assert store.poll(config) == ["a", "c"]


def test_an_idle_poll_does_not_grow_with_the_mailbox(rig, config, store):
    def idle_traffic():
        store.poll(config)
        with FlakyProxy(rig.imap_port) as proxy:
            store.poll(in_the_clear(config, proxy))
        assert b"FETCH" not in proxy.from_client
        assert b"EXAMINE" not in proxy.from_client.partition(b" LIST ")[2]
        return len(proxy.from_server)

    rig.deliver(JUDGE, letter("one"))
    small = idle_traffic()
    for _ in range(300):
        rig.deliver(JUDGE, letter("more"))
    assert idle_traffic() < small + 100


def test_an_error_from_keep_passes_through(rig, config):
    full = OSError(28, "No space left on device")

    def keep(arrivals, cursor):
        raise full

    with pytest.raises(OSError, match="No space") as caught:
        imap.poll(config, {}, SINCE, keep)
    assert caught.value is full


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_tls_is_used_and_verified(rig, config, store, other_ca, security):
    rig.deliver(JUDGE, letter("private"))
    with FlakyProxy(rig.imaps_port if security == "tls" else rig.imap_port) as proxy:
        config = changed(config, port=proxy.port, security=security)
        assert store.poll(config) == ["private"]
        for ca_file in (other_ca, None):
            with pytest.raises(MailFault, match="certificate that cannot be trusted"):
                imap.check_login(changed(config, ca_file=ca_file))
    assert rig.password.encode() not in proxy.from_client
    assert b"private" not in proxy.from_server


def test_no_password_goes_to_a_server_without_starttls(start_rig, tmp_path):
    rig = start_rig(extra_conf="ssl = no")
    config = load_config(rig.write_home(tmp_path))
    with FlakyProxy(rig.imap_port) as proxy, pytest.raises(MailFault, match="not offer STARTTLS"):
        imap.check_login(changed(config, port=proxy.port, security="starttls"))
    assert b"LOGIN" not in proxy.from_client


def test_a_wrong_port_is_explained(rig, config):
    with pytest.raises(MailFault, match="does not speak TLS"):
        imap.check_login(changed(config, port=rig.imap_port))
    with pytest.raises(MailFault, match="is not answering on port"):
        imap.check_login(changed(config, port=free_ports(1)[0]))
    with pytest.raises(MailFault, match="makes no sense"):
        imap.check_login(changed(config, port=rig.smtp_port, security="starttls"))


def test_a_refused_login_is_explained_without_the_password(config):
    (config.home / "password").write_text("not-the-one")
    with pytest.raises(MailFault, match=r"refused the login.*app password") as caught:
        imap.check_login(config)
    assert "not-the-one" not in str(caught.value)


def test_a_password_may_have_accents(start_rig, tmp_path, store):
    rig = start_rig(password="dál-riata")
    rig.deliver(JUDGE, letter("a"))
    assert store.poll(load_config(rig.write_home(tmp_path))) == ["a"]


def test_oauth2_logs_in_with_the_commands_token(rig, config):
    config = changed(config, password_file=None, token_command="cat password")
    with FlakyProxy(rig.imap_port) as proxy:
        imap.check_login(in_the_clear(config, proxy))
    assert b"AUTHENTICATE XOAUTH2" in proxy.from_client
    with pytest.raises(MailFault, match="fresh token"):
        imap.check_login(changed(config, token_command="echo expired"))


def test_a_connection_dropped_at_any_step_loses_and_repeats_nothing(rig, config, monkeypatch):
    monkeypatch.setattr(imap, "BATCH_LETTERS", 1)
    for name in "ab":
        rig.deliver(JUDGE, letter(name, f"middle of {name}"))
    steps = (b"Dovecot", b"Logged in", b"* LIST", b"UIDNEXT", b"* SEARCH 1", b"INTERNALDATE")
    with FlakyProxy(rig.imap_port) as proxy:
        for step in (*steps, b"middle of a", b"middle of b"):
            store = Store()
            proxy.fail("drop", on=step)
            with pytest.raises(MailFault, match="will try again"):
                store.poll(in_the_clear(config, proxy))
            proxy.heal()
            assert store.poll(in_the_clear(config, proxy)) == ["a", "b"], step


@pytest.mark.parametrize(
    ("how", "after", "bound"),
    [
        ("stall", 0, "OPERATION_SECONDS"),
        ("stall", 20_000, "OPERATION_SECONDS"),
        ("trickle", 0, "POLL_SECONDS"),
        ("trickle", 20_000, "POLL_SECONDS"),
    ],
)
def test_a_slow_server_is_given_up(rig, config, store, monkeypatch, how, after, bound):
    monkeypatch.setattr(imap, bound, 0.3)
    rig.deliver(JUDGE, letter("long", "chat\n" * 10_000))
    with FlakyProxy(rig.imaps_port) as proxy:
        proxy.fail(how, after=after)
        with pytest.raises(MailFault, match="took too long"):
            store.poll(changed(config, port=proxy.port))
    assert store.arrivals == []


def test_a_letter_that_the_server_cannot_read_is_never_skipped(rig, config, store):
    rig.deliver(JUDGE, letter("locked"))
    (path,) = (rig.root / "home" / JUDGE / "Maildir" / "new").iterdir()
    path.chmod(0)
    with pytest.raises(MailFault):
        store.poll(config)
    path.chmod(0o600)
    assert store.poll(config) == ["locked"]
