"""The words that a seat has besides, while it has a battle to report."""

from judge.games.kingmaker.phrasebook.words import WAR

_FELL = """killed, including/plus/and general, including himself, among dead/fallen/slain, died,
    die, dead, slain, fell, kia, perished, cut/struck down, bought it, copped it, snuffed it,
    bit dust, beheaded, lost head/life/general, did not survive/make/live it?, rip, fallen"""

_REPORTS = {
    "toll": """lost, lose, loss, losses, casualty, suffered, suffer, took, taken, sustained, cost,
        toll, butchers bill, dead and wounded, killed and wounded, killed or wounded, down, gone,
        dropped, shed""",
    "started": """started, had, start, began, begin, fielded, brought, went in, set out, initial,
        original, originally, at start/outset/beginning, to start/begin with,
        starting strength/army/force, strong, engaged, deployed, total, in all, army of""",
    "left": """left, remaining, survivor, ended/finished up? with/on, down to, reduced to,
        came out with, at end""",
    "of": "out of",
    "percent": "%, percent, per cent, pc, pct",
    "men": "army, men, man, troop, soldier",
    "killed": _FELL,
    "lived": """lived, live, survived, survive, alive, unhurt, unharmed, unscathed, escaped,
        got away, not killed/dead/slain, did not die, is fine/ok/safe""",
    "general": "general, commander, leader, c in c, cinc, commander in chief",
    "both": "each, both sides, each side, apiece, both of us",
    "why": "in rout/pursuit/melee/fighting/process/battle, on field, exactly, in action, in total",
    # The shared cues for a result are ruled out by "losing", which could foretell one.
    "victor": """won, triumphed, prevailed, victorious, carried day/field,
        hung/held/clung on and won, held on/out/firm, held field, came out on top, took day,
        won day/field, scraped/got win, was/is winner""",
    "overcame": """beat, defeated, thrashed, routed, crushed, hammered, smashed, trounced, stuffed,
        saw/drove/fought off, won against, got better of""",
    "held": "held, kept, retook, captured, seized, stormed",
    "fraction": "half, quarter, tenth, fifth",
    "but": "but, though, although, despite, for/at loss/cost of, at price of",
    "courtesy": """both lords/generals/commanders/leaders survived/lived, bad/good/rough night,
        added up/it wrong, added it/them up wrong, counted wrong, got sums/figures/numbers wrong,
        recount, recounted, on recount, misread sheet/list, can not count""",
    "story": """nobody/neither was? killed/died/slain,
        neither general/lord/commander was? killed/died, no general/lord was? killed/died,
        should be/read, figure, number, without blow/fight/shot, neither army/side broke,
        forgot to say/mention/add, to his/my name, against all? odds,
        after long/hard/close/tough fight/game/struggle/slog, after all that, hung/clung on and,
        only just, by skin of teeth, in style, embarrassingly, annoyingly, predictably,
        surprisingly, inevitably, miserably, dismally, horribly, spectacularly, shamefully,
        thankfully, incredibly, to my shame/surprise""",
    "excuse": """can not find/agree/fix date/time/evening/night/slot,
        army/figures is/are still? at/in/unpainted/packed, half term""",
    "dice": "dice sort out, dice sort/settle it out?, let you dice/roll",
    "concede": "yield without blow/fight/shot",
    "hearsay": "is on for, week after, practice/friendly game, bring figures/terrain/army, hoping",
}
REPORTING = WAR | {cue: f"{WAR.get(cue, '')}, {words}" for cue, words in _REPORTS.items()}
