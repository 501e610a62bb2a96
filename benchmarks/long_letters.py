"""The worst letters within the limits, sent by mail to each game. Each must be answered in 10 s.

    .venv/bin/python -m benchmarks.long_letters [GAME...] [KIND...]

Times are CPU seconds, for the whole run that fetches the letter and delivers its receipt.
"""

import random
import re
import signal
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import open_home
from judge.mail.limits import MAX_LINE_LENGTH, MAX_TYPED_LINES
from judge.rules.caretaker import write_letter
from judge.rules.reading.reader import MAX_LINE
from tests.club import KINGDOMS, Club

MOST_SECONDS = 10
GIVE_UP_AFTER = 12
POWERS = "Austria England France Germany Italy Russia Turkey"
# The seats with the writer first, the phases to play first, and an order that is not always borne.
GAMES = {
    "alto-peru": ("Royalists Patriots", 0, "LOSSES Royalists 2 Patriots 6"),
    "diplomacy": (POWERS, 0, "BUILD A Vienna"),
    "dragon-king": ("Elves Dwarves Orcs Undead", 1, "BUILD 1 Spearmen"),
    "heptarchy": (" ".join(KINGDOMS), 0, "BUILD A London"),
    "kingmaker": ("Red Blue Green Gold Black White Purple", 1, "MUSTER 0"),
    "napoleonic": ("France Britain Austria Russia Prussia", 0, "BUILD 1 DIVISION AT Paris"),
}
ENGLISH = "I would like to move it to the and then if not with support attack hold lost 2 , but no"
CHAT = "my garden looks lovely , and our weather has been kind since Christmas"


class TooSlow(BaseException):
    """The judge catches any `Exception`, and would answer it."""


def letters(orders, costly):
    """Each kind of letter, as a function that gives its lines. No two random lines are alike."""
    pick = random.Random(1)
    words = " ".join([*orders, costly]).split()
    names = sorted({*re.findall(r"[A-Z][a-z]{2,}|\b[A-Z][0-9]+\b", " ".join(words))})

    def some(pool, gap=" ", start="", size=MAX_LINE):
        return (start + gap.join(pick.choices(pool, k=size // 2)))[: size - 1].rstrip()

    def slip(name):
        at = pick.randrange(len(name))
        return name[:at] + pick.choice("aeioustr") + name[at + 1 :]

    def each(line, count=MAX_TYPED_LINES - 1):
        return lambda: [line(order) for order in islice(cycle(orders), count)]

    def start(order):
        return " ".join(order.split()[:2]) + " "

    return {
        "repeated": each(str),
        "unbearable": each(lambda _: costly),
        "packed": each(lambda _: some([*orders, costly], "; ").rpartition(";")[0]),
        "refused": each(lambda order: f"{start(order)}{slip('Nowhere')} {pick.randrange(999)}"),
        "cancels": each(lambda order: pick.choice([order, f"CANCEL {some(words, size=20)}"])),
        "english": each(lambda order: f"Please, I would like {order} this time, {slip('thanks')}"),
        "rambling": each(lambda _: some([*ENGLISH.split(), *names])),
        "clauses": each(lambda _: some(orders, ", and then ")),
        "corrections": each(lambda o: f"{o}. No wait, make that {pick.choice(names)}"),
        "lists": each(lambda order: some(names, ", ", start(order))),
        "misspelt": each(lambda order: some([*map(slip, names)], " ", start(order))),
        "junk": each(lambda _: some("abcdefghijklmnopqrstuvwxyz0123456789    ,.-:()", "")),
        "message": lambda: ["GM", *each(lambda _: some(CHAT.split()), 1990)()],
        "commands": each(lambda _: some(CHAT.split(), start="STATSU ")),
        "wide": each(lambda _: some([*words, ","], size=MAX_LINE_LENGTH), 45),
    }


def give_up(*_):
    raise TooSlow


def answer(club, seat, lines):
    """The seconds taken, and the receipt's bytes."""
    club.write(seat, "\n".join(lines))
    started = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, GIVE_UP_AFTER)
    try:
        sent = club.run()
    except TooSlow:
        return float("inf"), 0
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    seconds = time.process_time() - started
    return seconds, max(len(mail.raw) for mail in sent if mail.message["In-Reply-To"])


def opened(folder, game):
    seats, phases, costly = GAMES[game]
    seat = seats.split()[0]
    club = Club(Path(tempfile.mkdtemp(dir=folder))).start(game=game, seats=seats.split())
    for _ in range(phases):
        club.play()
    with open_home(club.path) as home, home.work(keep=False) as work:
        campaign = Campaign.named(work, club.name)
        orders = write_letter(campaign.game, campaign.state, seat, "1")
    return club, seat, letters(orders or [costly], costly)


def main(chosen):
    signal.signal(signal.SIGPROF, give_up)
    kinds = [word for word in chosen if word not in GAMES] or letters([], "")
    slow = []
    with tempfile.TemporaryDirectory() as folder:
        for game in [word for word in chosen if word in GAMES] or GAMES:
            for kind in kinds:
                club, seat, writers = opened(folder, game)
                seconds, size = answer(club, seat, writers[kind]())
                print(f"{game:12} {kind:12} {seconds:5.1f} s {size:10,} bytes", flush=True)
                slow += [f"{game} {kind}"] * (seconds > MOST_SECONDS)
    return f"Over {MOST_SECONDS} s: {', '.join(slow)}" if slow else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
