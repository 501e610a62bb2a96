"""The secret that proves who we are, and the certificates that prove who the server is."""

import os
import ssl
import subprocess
from pathlib import Path

from judge.config import FILE_NAME, Server
from judge.decoding import decode
from judge.mail.faults import MailFault

COMMAND_SECONDS = 60.0


def read_secret(server: Server, section: str, home: Path) -> str:
    """The password, or the OAuth2 token if the server has a `token_command`."""
    if server.password_env is not None:
        source = f"The environment variable {server.password_env}"
        text = os.environ.get(server.password_env, "")
        cure = "Set it to the password wherever the judge runs, cron included."
    elif server.password_file is not None:
        source = f"The password file {server.password_file}"
        text = _read_private(Path(server.password_file), source)
        cure = "Put the password on its first line."
    else:
        key = "token_command" if server.token_command is not None else "password_command"
        source = f"The {key} under [{section}] in {FILE_NAME}"
        text = _run(getattr(server, key) or "", home, source)
        cure = "It must print the secret on its first line."
    secret = text.partition("\n")[0].removesuffix("\r")
    if not secret.strip():
        raise MailFault(f"{source} gives nothing to log in with. {cure}")
    if not secret.isprintable():
        raise MailFault(f"{source} gives characters that no password has. {cure}")
    return secret


def tls_context(server: Server, section: str) -> ssl.SSLContext:
    if server.ca_file is None:
        import truststore

        # Python's own store is empty on some Macs, and lacks what Windows fetches on demand.
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        return ssl.create_default_context(cafile=server.ca_file)
    except OSError:
        raise MailFault(
            f"{server.ca_file} is missing or holds no certificate. "
            f"Correct or remove ca_file under [{section}] in {FILE_NAME}."
        ) from None


def _read_private(path: Path, source: str) -> str:
    try:
        data, mode = path.read_bytes(), path.stat().st_mode
    except OSError as error:
        raise MailFault(
            f"{source} cannot be read ({error.strerror}). Check password_file in {FILE_NAME}."
        ) from None
    if os.name == "posix" and mode & 0o077:
        raise MailFault(f"{source} is open to other users. Run: chmod 600 '{path}'")
    return decode(data)


def _run(command: str, home: Path, source: str) -> str:
    # Neither the command nor its output is ever shown: both may hold the secret.
    cure = f"Run it by hand in {home} to see why."
    try:
        done = subprocess.run(
            command,
            shell=True,
            cwd=home,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=COMMAND_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise MailFault(f"{source} took more than {COMMAND_SECONDS:g} seconds. {cure}") from None
    except (OSError, ValueError):
        raise MailFault(f"{source} could not be started. {cure}") from None
    if done.returncode:
        raise MailFault(f"{source} failed with status {done.returncode}. {cure}")
    return decode(done.stdout)
