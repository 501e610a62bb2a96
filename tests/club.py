"""A GM and his players, who use the judge only as people can: by its commands and by mail."""

import email
import email.policy
import html
import itertools
import json
import os
import re
import shutil
from datetime import UTC, datetime, timedelta
from email.header import decode_header, make_header
from email.message import EmailMessage
from email.utils import format_datetime
from functools import cached_property
from urllib.parse import parse_qsl, urlsplit

from click.testing import CliRunner

from judge.cli import main

JUDGE, GM, STRANGER = "judge@example.test", "gm@example.test", "stranger@example.test"
KINGDOMS = ("Anglia", "Cornubia", "Ireland", "Mercia", "Northumbria", "Scotland", "Wales")
# A Monday. It is far ahead because a file's own times, which the judge reads, cannot be set back.
START = datetime(2087, 1, 6, 12, 0, tzinfo=UTC)
LATEST = object()


def address(name):
    return name if "@" in name else f"{name.lower()}@example.test"


class Mail:
    def __init__(self, raw):
        self.raw = raw
        self.to = re.search(rb"(?m)^To: (\S+)", raw)[1].decode()
        self.id = re.search(rb"(?m)^Message-ID: (\S+)", raw)[1].decode()

    # Most mails are never looked into, and parsing them all would take much of a test's time.
    @cached_property
    def message(self):
        return email.message_from_bytes(self.raw, policy=email.policy.default)

    @cached_property
    def _plainly(self):
        """By the older parser, which takes a tenth of the time."""
        return email.message_from_bytes(self.raw)

    @cached_property
    def _headers(self):
        return email.message_from_bytes(re.split(rb"\r?\n\r?\n", self.raw, maxsplit=1)[0])

    @cached_property
    def subject(self):
        return str(make_header(decode_header(self._headers["Subject"])))

    @property
    def is_an_answer(self):
        return "In-Reply-To" in self._headers

    def _body(self, kind):
        part = next(each for each in self._plainly.walk() if each.get_content_type() == kind)
        return part.get_payload(decode=True).decode(part.get_content_charset())

    @cached_property
    def text(self):
        return self._body("text/plain").replace("\r\n", "\n")

    @property
    def accepts_all(self):
        """As an answer. A correction is answered by the mail that tells everybody of it."""
        is_a_correction = re.search("Corrected result|is open again", self.subject)
        return bool(is_a_correction) or ("ACCEPTED" in self.text and "REFUSED" not in self.text)

    @cached_property
    def html(self):
        return self._body("text/html")

    @cached_property
    def buttons(self):
        """Each label, with its link."""
        found = re.findall(r'<a href="(mailto:[^"]*)"[^>]*>([^<]*)</a>', self.html)
        return {html.unescape(label): html.unescape(link) for link, label in found}

    def __repr__(self):
        return f"<to {self.to}: {self.subject}\n{self.text}>"


class Club:
    """A home whose mail is in folders. `now` is what the judge takes for the time."""

    def __init__(self, path, trust="proof"):
        self.path = path
        self.now = START
        self.name = "saxons"
        self._serial = itertools.count(1)
        self._read = {}
        (path / "state" / "inbox").mkdir(parents=True)
        self.configure(trust)

    def next_serial(self):
        return next(self._serial)

    def configure(self, trust):
        (self.path / "judge.toml").write_text(
            f'[judge]\naddress = "{JUDGE}"\ngm = "{GM}"\n'
            f'timezone = "Europe/London"\ntrust = "{trust}"\n'
        )

    # The GM's terminal

    def judge(self, *args, code=0, input=None):
        result = CliRunner().invoke(
            main, ["--home", str(self.path), *map(str, args)], input=input, catch_exceptions=False
        )
        assert code in (None, result.exit_code), result.output
        return result.output

    def start(
        self,
        *options,
        name="saxons",
        game="heptarchy",
        seats=KINGDOMS,
        seed="1",
        scenario=None,
        **players,
    ):
        """`players` gives the addresses of a seat, where they are not just its own."""
        self.name = name
        arguments = [f"--option={option}" for option in ("maps=no", *options)] + [
            f"--seed={seed}"
        ] * bool(seed)
        arguments += [f"--scenario={scenario}"] * bool(scenario)
        for seat in seats:
            arguments += [f"--player={seat}={address(each)}" for each in players.get(seat, [seat])]
        self.judge("new", name, "--game", game, *arguments)
        self.run()
        return self

    def run(self, code=0, **later):
        """Let time pass, and run. Returns the mail that this sent."""
        self.now += timedelta(**later or {"minutes": 1})
        before = len(self.mails())
        output = self.judge("run", code=code)
        assert bool(output) == bool(code), output
        return self.mails()[before:]

    def play(self, **orders):
        """Hand in orders, and have the phase played at once."""
        for seat, text in orders.items():
            self.judge("submit", self.name, seat, "-", input=text)
        self.judge("adjudicate", self.name)
        return self.run()

    def show(self, *flags):
        return json.loads(self.judge("show", self.name, "--json", *flags))

    @property
    def phase(self):
        return self.show()["phase"]

    @property
    def deadline(self):
        return datetime.fromisoformat(self.show()["deadline"])

    def units(self, seat):
        return self.show()["position"]["units"].get(seat, [])

    def orders(self, seat="Scotland"):
        return self.judge("orders", self.name, "--seat", seat).splitlines()

    # The post

    def mails(self, to=None):
        outbox = self.path / "state" / "outbox"
        for name in sorted(os.listdir(outbox) if outbox.exists() else ()):  # noqa: PTH208
            if name.endswith(".eml") and name not in self._read:
                self._read[name] = Mail((outbox / name).read_bytes())
        return [mail for mail in self._read.values() if to is None or mail.to == address(to)]

    def forget_mail(self):
        shutil.rmtree(self.path / "state" / "outbox")
        self._read.clear()

    def last(self, to):
        return self.mails(to)[-1]

    def letter(
        self, sender, text, *, to=LATEST, subject=None, written=None, headers=None, files=None
    ):
        """A reply to a mail, by default the sender's latest, or with None a fresh letter."""
        answered = self.last(sender) if to is LATEST else to
        letter = EmailMessage()
        letter["From"], letter["To"] = address(sender), JUDGE
        letter["Subject"] = subject or (f"Re: {answered.subject}" if answered else "Hello")
        letter["Date"] = format_datetime(written or self.now)
        letter["Message-ID"] = f"<{next(self._serial)}@example.test>"
        for name, value in (headers or {}).items():
            letter[name] = value
        if answered:
            letter["In-Reply-To"] = answered.id
            quote = "".join(f"> {line}\n" for line in answered.text.splitlines())
            text = f"{text}\n\nOn Monday, {JUDGE} wrote:\n{quote}"
        letter.set_content(text)
        for name, content in (files or {}).items():
            letter.add_attachment(content, "application", "octet-stream", filename=name)
        return bytes(letter)

    def post(self, raw, arrived=None, name=None):
        path = self.path / "state" / "inbox" / (name or f"{next(self._serial):05}.eml")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(raw)
        os.utime(path, ((arrived or self.now).timestamp(),) * 2)

    def write(self, sender, text, arrived=None, **details):
        self.post(self.letter(sender, text, **details), arrived)

    def ask(self, sender, text, **details):
        """Write, run, and return the answer."""
        self.write(sender, text, **details)
        sent = [mail for mail in self.run() if mail.to == address(sender)]
        answers = [mail for mail in sent if mail.is_an_answer]
        assert answers, sent
        return answers[-1]

    def say(self, sender, text, **details):
        """Write, run, and return the last mail that this sent to each name."""
        self.write(sender, text, **details)
        return {mail.to.partition("@")[0]: mail for mail in self.run()}

    def tap(self, mail, label, *figures, change=None):
        """Send what a button writes, with any figures typed into its gaps. Returns the answer."""
        link = urlsplit(mail.buttons[label])
        fields = dict(parse_qsl(link.query))
        assert link.path == JUDGE
        for old, new in (*(("__", str(each)) for each in figures), *filter(None, [change])):
            fields["body"] = fields["body"].replace(old, new, 1)
        return self.ask(mail.to, fields["body"], to=None, subject=fields["subject"])

    def all_say(self, text, but=()):
        for seat in self.show()["waiting_for"]:
            if seat not in but:
                self.write(seat, text)
        return self.run()


class RealClub(Club):
    """The same, with the mail on real servers."""

    def __init__(self, path, rig):
        self.rig = rig
        super().__init__(path)

    def configure(self, trust):
        self.rig.write_home(self.path)

    def mails(self, to=None):
        sent = [each for each in self.rig.accepted if each.mail_from == JUDGE]
        for index, envelope in enumerate(sent):
            if index not in self._read:
                self._read[index] = Mail(envelope.original_content)
        return [mail for mail in self._read.values() if to is None or mail.to == address(to)]

    def post(self, raw, arrived=None, folder="INBOX"):
        self.rig.deliver(JUDGE, raw, arrived=arrived or self.now, folder=folder)

    def reconfigure(self, old, new):
        path = self.path / "judge.toml"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
