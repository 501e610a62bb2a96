from pathlib import Path

import pytest

from judge.config import load_config
from judge.errors import Refusal

GOOD = """[judge]
address = "judge@example.org"
gm = "gm@example.org"
timezone = "Europe/London"

[imap]
host = "imap.example.org"
port = 993
security = "tls"
user = "judge@example.org"
password_env = "JUDGE_PASSWORD"
"""


def load(folder, text, encoding="utf-8"):
    (folder / "judge.toml").write_text(text, encoding)
    return load_config(folder)


def test_the_checkout_is_itself_a_home_that_uses_folders():
    config = load_config(Path(__file__).parents[1])
    assert (config.imap, config.smtp, config.trust) == (None, None, "address")


def test_a_mail_server_makes_proof_the_default(tmp_path):
    assert load(tmp_path, GOOD).trust == "proof"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("timezone", "timzone", 'unknown key "judge.timzone". Did you mean "timezone"?'),
        ("[imap]", "[imaps]", 'unknown key "imaps". Did you mean "imap"?'),
        ("Europe/London", "Europe/Londn", 'Did you mean "Europe/London"?'),
        ("993", '"soon"', 'imap.port is "soon", but a whole number from 1 up to 65535'),
        ('"tls"', '"ssl"', 'imap.security is "ssl", but "none", "starttls" or "tls" was'),
        ('"tls"', '"none"', "would send the password in the clear"),
        ('gm = "gm@example.org"\n', "", "judge.gm is missing"),
        ("gm@example.org", "the GM", "judge.gm is 'the GM', but an address like"),
        ("imap.example.org", "imap.example.org:993", "imap.host is"),
        ('password_env = "JUDGE_PASSWORD"', "", "exactly one of password_env, password_file"),
        ("password_env", "password", 'unknown key "imap.password". Did you mean "password_env"?'),
        ('"Europe/London"', "Europe/London", "not valid TOML: Invalid value (at line 4"),
    ],
)
def test_a_wrong_key_or_value_is_named_with_what_was_expected(tmp_path, old, new, message):
    with pytest.raises(Refusal) as refusal:
        load(tmp_path, GOOD.replace(old, new))
    assert message in str(refusal.value)
    assert "judge.toml" in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (GOOD, "utf-8-sig"),
        (GOOD.replace("\n", "\r\n"), "utf-16"),
        (GOOD.replace('= "', "= “").replace('"', "”"), "cp1252"),
        (GOOD.replace("993", '"993"').replace("tls", "TLS").replace("gm@", "GM@"), "utf-8"),
        (GOOD.replace("Europe/London", "europe/london").replace("port = 993\n", ""), "utf-8"),
    ],
)
def test_the_file_is_read_as_people_type_and_save_it(tmp_path, text, encoding):
    assert load(tmp_path, text, encoding) == load(tmp_path, GOOD)
