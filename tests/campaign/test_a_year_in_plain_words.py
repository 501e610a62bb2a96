"""Whole years against real servers, in which no player writes a command: only Reply and English."""

import re

from tests.campaign.test_by_real_mail import Players
from tests.club import GM, KINGDOMS


class PlainSpeakers(Players):
    def says(self, seat, text):
        """Answers the latest mail, and returns what the judge sent."""
        assert not re.search(r"\b(?!GM)[A-Z]{2,}\b", text)
        self.reply(seat, text)
        return self.run()

    def heard(self, seat, words):
        return any(words in mail.text for mail in self.mails(seat))


def test_a_year_of_heptarchy(rig, tmp_path):
    club = PlainSpeakers(tmp_path, rig).start("settle=none")
    club.says("Wales", "Please tell Mercia that I would like a quiet border.")
    club.says("Mercia", "How about this. I keep out of Gwent, you leave Chester alone. Deal?")
    club.says("Wales", "Done, and good luck to you.")
    assert club.heard("Mercia", "| Done, and good luck")

    club.says("Ireland", "I'm so sorry, but I'm going to have to drop out.")
    club.says(GM, "That is a pity. Come back whenever you like.")
    assert club.heard("Ireland", "| That is a pity.")
    club.says("Ireland", "Thanks, but I really do have to drop out.")
    club.says("Ireland", "Yes")
    assert club.heard("Wales", "The player of Ireland has resigned")

    moves = {
        "Anglia": "The army in Oxford marches to Cotswold. Everything else holds.",
        "Cornubia": "Bristol to Cotswold please, and the rest stay put.",
    }
    for seat in (each for each in KINGDOMS if each != "Ireland"):
        club.reply(seat, moves.get(seat, "Everything holds."))
    club.run()
    assert club.phase == "S651B"

    club.says("Wales", "Here are my Fall orders, I'm away.\nCardiff to Gwent. The others hold.")
    club.says("Anglia", "Can you play on Thursday at 7pm?")
    club.says("Cornubia", "Thursday is fine, see you then.")
    assert all(b"battle.ics" in club.latest(seat).raw for seat in ("Anglia", "Cornubia"))
    club.says("Cornubia", "I won")
    club.says("Anglia", "That's not how I remember it!")
    club.says("Anglia", "It was a draw.")
    assert club.heard(GM, "Battle Cotswold is disputed")
    club.says("Cornubia", "I agree")
    assert club.phase == "S651R"
    club.says("Cornubia", "Fall back to Bristol.")

    assert (club.phase, "A Cardiff - Gwent" in club.orders("Wales")) == ("F651M", True)
    for seat in club.show()["waiting_for"]:
        club.reply(seat, "Everything holds.")
    club.run()
    assert (club.phase[0] in "WS", club.phase != "F651M", "A Gwent" in club.units("Wales")) == (
        True,
        True,
        True,
    )
    club.judge("verify", "saxons")


def test_a_year_of_kingmaker(rig, tmp_path):
    seats = {"Red": ["Anglia"], "Blue": ["Wales"], "Green": ["Mercia"], "Gold": ["Ireland"]}
    red, blue, green, gold = (players[0] for players in seats.values())
    club = PlainSpeakers(tmp_path, rig).start(
        "settle=none", name="roses", game="kingmaker", seats=seats, **seats
    )
    club.reply(red, "I'd like Percy, then Stafford, for Lancaster.")
    club.reply(blue, "I'd like Warwick, then Talbot, for York.")
    club.reply(green, "I'd like Plantagenet, then Herbert, for York.")
    club.says(gold, "I'd like Beaufort, then Tudor, for Lancaster.")
    assert club.phase == "1455M"

    club.says(blue, "Tell my team that I mean to sit tight this year.")
    club.says(green, "How about this. Plantagenet to York, you take Coventry next year. Deal?")
    assert (
        club.heard(blue, "you take Coventry"),
        club.heard(red, "Coventry next"),
        club.orders("Green"),
    ) == (True, False, [])
    club.says(gold, "I can't carry on with the campaign, sorry.")
    club.says(gold, "Yes please")
    club.reply(red, "Stafford marches to Coventry, and Percy to Newcastle.")
    club.reply(green, "Plantagenet to York. Send Herbert to Cardiff.")
    club.says(blue, "Warwick goes to London, Talbot to Kenilworth.")
    club.reply(red, "Both my lords stay where they are.")
    club.reply(green, "Both my lords stay where they are.")
    club.says(blue, "Talbot attacks Coventry. Warwick stays put.")
    assert club.phase == "1456B"

    club.says(green, "Plantagenet to Lincoln")
    club.says(green, "Yes")
    club.says(red, "Are you free tomorrow evening, about 7?")
    club.says(blue, "Yes")
    assert b"battle.ics" in club.latest(red).raw
    club.says(blue, "I won. I lost 1000 of 12000 men.")
    club.says(red, "No, it was a draw.")
    assert club.heard(GM, "Battle Coventry is disputed")
    club.says(blue, "I agree")
    club.says(red, "Please dice the losses, I never counted mine.")

    assert (club.phase, club.orders("Green")) == ("1457M", ["Plantagenet: MARCH Lincoln"])
    assert club.heard(green, "Talbot against Stafford: a draw")
    club.judge("verify", "roses")
