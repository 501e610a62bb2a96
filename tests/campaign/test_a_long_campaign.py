"""Months of Kingmaker by letters alone, with all that can befall a club."""

from tests.club import GM, address

LORDS = {"Red": "Percy", "Blue": "Plantagenet", "Green": "Warwick", "Gold": "Beaufort"}


def test_a_campaign_goes_from_join_to_its_end_by_letters_alone(club):
    club.name = "roses"
    club.judge("new", "roses", "--game=kingmaker", "--seats=4", "--option=maps=no", "--seed=7")
    club.run()
    club.ask(GM, "SET last_year = 1459")

    for seat in (*LORDS, "Reserve"):
        club.ask(seat, f"JOIN roses AS {seat}", to=None)
        club.ask(seat, "CONFIRM")
    assert "you are a reserve" in club.last("Reserve").text

    def position():
        return club.show()["position"]

    def year(but=(), **orders):
        for seat, text in orders.items():
            club.write(seat, f"{text}\nREADY")
        club.all_say("READY", but=[*but, *orders])
        club.run(days=8 if but else 1)

    year(**{seat: f"PICK {lord}" for seat, lord in LORDS.items()})
    seats = position()["seats"]
    assert {seat: seats[seat]["lords"][0] for seat in LORDS} == LORDS
    enemy = next(s for s in ("Blue", "Green", "Gold") if seats[s]["house"] != seats["Red"]["house"])
    lord = LORDS[enemy]
    dropout = next(seat for seat in LORDS if seat not in ("Red", enemy))

    # A holiday.
    deadline = club.deadline
    club.ask("Red", "AWAY 10 January TO 31 January")
    assert (deadline.month, club.deadline.month) == (1, 2)
    club.run(days=25)
    assert club.phase == "1455M"

    # A house rule, and a missed deadline.
    club.ask(GM, f"EDIT Percy: ARMY 650; Percy: WHEREABOUTS Lincoln; {lord}: WHEREABOUTS Coventry")
    assert "Percy (armies) was 900, and is now 650" in club.last("Green").text
    year(but=[dropout], Red="Percy: MARCH Coventry", **{enemy: f"{lord}: STAY"})
    assert f"No orders came from {dropout}." in club.mails(GM)[-1].text

    # A disputed battle, and then a correction of the ruling.
    losses = f"LOSSES Percy 1000 OF 10000\nLOSSES {lord} 2000 OF 10000"
    club.ask("Red", f"BATTLE Coventry WINNER Percy\n{losses}")
    club.ask(enemy, "DISPUTE Coventry, it was a draw")
    assert "Battle Coventry is disputed" in club.last(GM).text
    club.ask(GM, "RULE BATTLE Coventry DRAW")
    club.run(hours=2)
    assert (club.phase, position()["whereabouts"]["Percy"]) == ("1456M", "countryside of Midlands")
    club.ask(GM, "CORRECT BATTLE Coventry WINNER Percy")
    assert position()["whereabouts"]["Percy"] == "Coventry"
    assert "WHAT CHANGED" in club.last("Red").text

    # A drop-out, and his replacement.
    year(but=[dropout])
    assert any(f"A caretaker plays {dropout}" in mail.subject for mail in club.mails("Red"))
    invitation = next(mail for mail in club.mails("Reserve") if "take over" in mail.subject)
    club.ask("Reserve", "JOIN roses", to=invitation)
    assert dropout in club.show()["waiting_for"]
    players = {seat: "Reserve" if seat == dropout else seat for seat in LORDS}

    def everybody(text):
        for seat in club.show()["waiting_for"]:
            club.write(players[seat], text)
        club.run()
        club.run(days=1)

    # An undo.
    before = position()
    everybody("READY")
    club.ask(GM, "UNDO 1457M")
    assert position() == before

    for _ in ("1457", "1458", "1459"):
        everybody("READY")
    assert "The campaign is over" in club.last("Reserve").subject
    assert address(dropout) not in [mail.to for mail in club.mails()[-5:]]
    assert club.judge("verify", "roses").startswith("All is in order")
    assert club.judge("verify", club.path / "state/archive/roses/record.json").startswith("All is")
