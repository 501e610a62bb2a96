"""The main job, whole: seven players, their own mail programs, real servers and the real clock."""

import smtplib

from tests.club import JUDGE, KINGDOMS, Mail, RealClub, address


class Players(RealClub):
    def latest(self, seat):
        with self.rig.imap(address(seat)) as client:
            client.select_folder("INBOX")
            uid = max(client.search())
            return Mail(client.fetch([uid], ["BODY.PEEK[]"])[uid][b"BODY[]"])

    def reply(self, seat, text):
        letter = self.letter(seat, text, to=self.latest(seat))
        with smtplib.SMTP(self.rig.host, self.rig.smtp_port, "localhost", timeout=10) as smtp:
            smtp.starttls(context=self.rig.client_context())
            smtp.login(address(seat), self.rig.password)
            smtp.sendmail(address(seat), JUDGE, letter.replace(b"\n", b"\r\n"))

    def season(self, **orders):
        for seat in KINGDOMS:
            self.reply(seat, f"{orders.get(seat, '')}\nREADY")
        return self.run()


def test_seven_players_play_more_than_a_year_by_replies_alone(rig, tmp_path):
    club = Players(tmp_path, rig).start("settle=none", seed=None)
    assert all("Welcome to Heptarchy" in club.latest(seat).subject for seat in KINGDOMS)

    club.season(
        Scotland="A Edinburgh - Southern Uplands\nF Glasgow - North Channel",
        Anglia="A Oxford - Cotswold",
        Cornubia="A Bristol - Cotswold",
    )
    assert club.phase == "S651B"
    assert "Cornubia's army from Bristol: 6 points" in club.latest("Anglia").text

    club.reply("Cornubia", "BATTLE Cotswold WINNER Cornubia")
    club.run()
    assert "| BATTLE Cotswold WINNER Cornubia" in club.latest("Anglia").text
    club.reply("Anglia", "AGREE")
    club.run()
    assert club.show()["position"]["dislodged"] == {"Anglia": ["A Cotswold"]}

    club.reply("Anglia", "RETREAT Cotswold TO Warwickshire")
    club.run()
    assert "A Warwickshire" in club.units("Anglia")

    club.season(Scotland="A Southern Uplands - Stranraer", Ireland="F Belfast - Irish Sea")
    assert (club.phase, club.show()["waiting_for"]) == ("W651A", ["Scotland"])
    club.reply("Scotland", "BUILD F Glasgow")
    club.run()
    assert "F Glasgow" in club.units("Scotland")

    club.reply("Scotland", "A Stanraer S F North Channel")
    (receipt,) = club.run()
    assert "stays and supports the fleet in North Channel: +1 to its roll" in receipt.text
    assert "cannot be convoyed" in receipt.text
    assert club.orders("Scotland") == ["A Stranraer S F North Channel"]
    club.season(Scotland="RETREAT North Channel TO Argyll", Wales="F Swansea - Bristol Channel")
    for seat in KINGDOMS:
        assert "| A Stranraer S F North Channel: has no effect" in club.latest(seat).text

    club.season(
        Scotland="F North Channel C A Stranraer - Belfast\nBUILD A Edinburgh",
        Ireland="F Irish Sea - Cardigan Bay\nF Dublin - Leinster\nREMOVE F Leinster",
        Wales="F Bristol Channel - Cardigan Bay",
    )
    assert "A Belfast" in club.units("Scotland")
    for seat in KINGDOMS:
        result = club.latest(seat).text
        assert "Dice for Cardigan Bay" in result
        assert "battle/f652-cardigan-bay/1/attacker d6 = " in result
    assert club.judge("verify", "saxons").startswith("All is in order")
    assert all(is_tls for _, is_tls in rig.logins)
