"""What the templates know of the rules, as `rules`."""

from judge.games.napoleonic import interphase
from judge.games.napoleonic.cards import armed, deck
from judge.games.napoleonic.land import battle, reactions, recruiting
from judge.games.napoleonic.lesson import lesson
from judge.games.napoleonic.politics import conquest, foreign_wars, score
from judge.games.napoleonic.sea import trade

FIGURES = {
    "lesson": lesson,
    "keys_per_card": deck.KEYS_PER_CARD,
    "may_play": armed.may_play,
    "division_cp": recruiting.DIVISION_CP,
    "fortress_cp": recruiting.FORTRESS_CP,
    "squadron_cp": recruiting.SQUADRON_CP,
    "threat_to": conquest.threat_to,
    "cedable": conquest.cedable,
    "utter_share": conquest.UTTER_SHARE,
    "attempt_needs": reactions.ATTEMPT_NEEDS,
    "rout_margin": battle.ROUT_MARGIN,
    "conquest_needs": conquest.CONQUERED_ON,
    "most_keys_ceded": conquest.most_keys_ceded,
    "end_war_cp": foreign_wars.TRY_CP,
    "end_war_needs": foreign_wars.ENDS_ON,
    "trade_bands": trade.BANDS,
    "trade_band": trade.band_of,
    "zones_when_pinched": trade.ZONES_WHEN_PINCHED,
    "repeal_cp": trade.REPEAL_CP,
    "peace_needs": interphase.PEACE_ON,
    "triumph_vp": interphase.TRIUMPH,
    "duchies_per_point": score.DUCHIES_PER_POINT,
}
