"""How likely an offer is to be wanted, before the person's own taste is counted.

Only `PRIOR` is measured. The other figures are set by judgement, and each tool states its own
`strength` and `novelty`. The result has not been calibrated against real answers.
"""

import math

from proactive_schemas import Offer, Proposal

PRIOR = 0.35
"""The share of labelled offers that people accepted."""
LEAST_TRUST = 0.3
"""The classifier's share of the estimate, far from what it was trained on."""
WANTED_IF_RIGHT = 0.9
"""Even a finding that is right and new is sometimes unwelcome."""
TITLE_SWAY = 0.3
"""The most that the classifier, which reads only the title, moves a finding's log-odds."""
IF_MODEL_SAYS = {True: 0.7, False: 0.1}
"""A language model gives no probability, so its accepting or rejecting stands for these."""


def is_rated(offer: Offer) -> bool:
    return offer.strength is not None or offer.novelty is not None


def unlearned_odds(offer: Offer, by_title: float, proposal: Proposal, familiarity: float) -> float:
    """The classifier as far as it can be trusted, and the finding or a prior for the rest."""
    if is_rated(offer):
        right = (proposal.prior or PRIOR) if offer.strength is None else offer.strength
        new = 1.0 if offer.novelty is None else offer.novelty
        sway = LEAST_TRUST * (log_odds(by_title) - log_odds(PRIOR))
        return log_odds(WANTED_IF_RIGHT * right * new) + min(max(sway, -TITLE_SWAY), TITLE_SWAY)
    if proposal.prior is None:
        trust, prior = max(familiarity, LEAST_TRUST), PRIOR
    else:
        trust, prior = LEAST_TRUST, proposal.prior
    return trust * log_odds(by_title) + (1 - trust) * log_odds(prior)


def judged_odds(offer: Offer, accepted: bool, proposal: Proposal) -> float:
    """A model cannot check that a finding is right or new, so there it has only a title's sway."""
    if accepted and is_rated(offer):
        return unlearned_odds(offer, IF_MODEL_SAYS[True], proposal, 1.0)
    return log_odds(IF_MODEL_SAYS[accepted])


def in_words(offer: Offer) -> str:
    """A sentence to stand before the verdict's reason. Empty for an offer that is not rated."""
    figures = {"right": offer.strength, "new to you": offer.novelty}
    said = [f"{p:.0%} likely to be {what}" for what, p in figures.items() if p is not None]
    return f"The finding is {' and '.join(said)}. " if said else ""


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))
