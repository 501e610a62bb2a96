"""What must hold of every game. Run each of `CHECKS` on a `Trial` of it; none knows any game."""

from collections.abc import Callable

from judge.conformance import battles, orders, play, repeatability, secrecy, showing, two_worlds
from judge.conformance.trial import Trial

__all__ = ["CHECKS", "Trial"]

# Causes come before their effects, so the first check to fail is the one to heed.
CHECKS: tuple[Callable[[Trial], None], ...] = (
    play.caretakers_play_to_an_ending_with_no_line_refused,
    play.every_phase_awaits_somebody_and_has_a_code_of_its_own,
    play.states_survive_json,
    orders.canonical_text_reads_back_as_the_same_order,
    repeatability.play_does_not_depend_on_the_hash_seed,
    repeatability.replay_from_stored_states_and_canonical_orders_matches_play,
    orders.a_form_sent_back_unchanged_is_not_refused,
    orders.a_resent_letter_leaves_the_sheet_as_it_was,
    orders.a_caretaker_leaves_no_decision_missing,
    orders.a_phrasebook_names_only_cues_and_kinds_that_exist,
    orders.jumbled_orders_are_read_without_an_exception,
    play.total_silence_never_stops_play,
    play.silence_is_playable_in_every_phase,
    battles.a_game_with_a_tabletop_comes_to_a_battle,
    battles.dice_give_the_fields_of_a_report_that_players_could_type,
    battles.both_sides_of_a_battle_are_briefed,
    battles.a_battle_can_be_won_by_either_side_drawn_or_diced,
    battles.any_battle_can_be_conceded,
    secrecy.open_dice_decide_no_secret,
    secrecy.hidden_dice_are_not_shown_to_all,
    secrecy.a_hidden_roll_is_never_made_again,
    secrecy.a_seats_secret_makes_no_difference_to_what_others_see,
    secrecy.nobody_else_can_tell_that_a_seat_has_standing_orders,
    showing.a_position_is_plain_json_and_amending_with_it_changes_nothing,
    showing.the_fortunes_of_the_sides_change_as_the_game_goes_on,
    showing.every_event_and_view_can_be_put_into_words,
    showing.the_position_can_be_drawn,
    two_worlds.two_worlds_that_a_seat_cannot_tell_apart_give_it_the_same_mail,
)
