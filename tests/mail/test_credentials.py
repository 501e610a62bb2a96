import pytest

from judge.config import Server
from judge.mail import credentials
from judge.mail.faults import MailFault


def secret(home, **source):
    return credentials.read_secret(Server(host="localhost", user="judge", **source), "imap", home)


def test_a_password_comes_from_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_PASSWORD", "abcd efgh")
    assert secret(tmp_path, password_env="JUDGE_PASSWORD") == "abcd efgh"
    monkeypatch.delenv("JUDGE_PASSWORD")
    with pytest.raises(MailFault, match=r"JUDGE_PASSWORD gives nothing.*cron"):
        secret(tmp_path, password_env="JUDGE_PASSWORD")


def test_a_password_file_must_exist_and_be_private(tmp_path):
    path = tmp_path / "password"
    with pytest.raises(MailFault, match="cannot be read"):
        secret(tmp_path, password_file=str(path))
    path.write_bytes(b"\xef\xbb\xbfsesame\r\n")
    path.chmod(0o640)
    with pytest.raises(MailFault, match="chmod 600"):
        secret(tmp_path, password_file=str(path))
    path.chmod(0o600)
    assert secret(tmp_path, password_file=str(path)) == "sesame"


def test_a_command_runs_in_the_home_and_gives_its_first_line(tmp_path):
    (tmp_path / "vault").write_text("sesame\nnotes\n")
    assert secret(tmp_path, password_command="cat vault") == "sesame"


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("echo sesame; echo sesame >&2; exit 3", "failed with status 3"),
        ("true sesame", "gives nothing"),
        (r"printf 'sesame\001'", "characters that no password has"),
    ],
)
def test_a_failing_command_is_explained_without_its_text_or_output(tmp_path, command, words):
    with pytest.raises(MailFault, match=words) as caught:
        secret(tmp_path, token_command=command)
    assert "sesame" not in str(caught.value)


def test_a_command_that_hangs_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(credentials, "COMMAND_SECONDS", 0.05)
    with pytest.raises(MailFault, match="took more than"):
        secret(tmp_path, token_command="exec sleep 30")


def test_a_missing_ca_file_is_named(tmp_path):
    with pytest.raises(MailFault, match=r"ca\.pem is missing"):
        credentials.tls_context(Server(host="localhost", ca_file=str(tmp_path / "ca.pem")), "smtp")
