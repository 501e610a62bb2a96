"""Campaigns that several tests start from, for the `kept` fixture."""

LORDS = {
    "Red": "Percy, Stafford FOR Lancaster",
    "Blue": "Warwick, Talbot FOR York",
    "Green": "Plantagenet, Herbert FOR York",
    "Gold": "Beaufort, Tudor FOR Lancaster",
}


def a_battle(club):
    club.start().play(Anglia="A Oxford - Cotswold", Cornubia="A Bristol - Cotswold")


def a_gm_who_plays(club):
    club.start(Anglia=["gm"])


def named_players(club):
    club.start(
        Wales=["Dai Jones <wales@example.test>"],
        Mercia=["Sam Jones <mercia@example.test>"],
        Anglia=["Jo <anglia@example.test>"],
    )


def drafted(club):
    club.start(name="roses", game="kingmaker", seats=LORDS)
    club.play(**{seat: f"PICK {picks}" for seat, picks in LORDS.items()})


def a_siege_battle(club):
    """Talbot of Blue attacks Stafford of Red, in Coventry."""
    drafted(club)
    club.play(Red="Stafford: MARCH Coventry")
    club.play(Blue="Talbot: MARCH Coventry")


def alto_peru(club):
    club.start(name="andes", game="alto-peru", seats=["Royalists", "Patriots"])


def a_dragon_battle(club):
    """The Red armies of the Elves and the Dwarves meet in J3."""
    club.start(name="dragons", game="dragon-king", seats=["Elves", "Dwarves", "Orcs", "Undead"])
    club.play()
    club.judge("edit", "dragons", "Elves Red at I3; Dwarves Red at J3")
    club.play(Elves="MOVE Red TO J3")
