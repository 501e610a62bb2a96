"""An ending publishes the hidden seed, so nothing may be played under it afterwards."""

from judge.campaign.core.campaign import Campaign
from judge.campaign.play.phases import new_seed
from judge.store.rows import ResultRow


def has_hidden_rolls(campaign: Campaign) -> bool:
    return any(campaign.work.tx.column(ResultRow, "hidden_rolls", campaign_id=campaign.id))


def renew_hidden_seed(campaign: Campaign) -> str:
    """Only while nothing has been rolled on it. Returns a sentence for the announcement."""
    campaign.set_hidden_seed(new_seed(campaign.seed_text, f"hidden/{campaign.hidden_seed}"))
    return " The hidden dice have a new seed too."
