"""What scoring an offer costs, in processor time."""

import time
from collections.abc import Callable, Sequence

from proactive_gym.bench.report import Figures
from proactive_gym.bench.scores import share
from proactive_gym.datasets.moments import Moment
from proactive_reward.api import Scorer
from proactive_schemas import Offer
from proactive_toolkit.classifier import Classifier
from proactive_toolkit.encoder import Encoder
from proactive_toolkit.encoder_files import EncoderFiles

TIMED_MOMENTS = 40


def scoring_speed(
    classifier: Classifier, moments: Sequence[Moment], files: EncoderFiles
) -> Figures:
    """Warm is a trace's moments in order, each adding one activity. Cold remembers no text."""
    timed = sorted(moments, key=lambda moment: (moment.trace, len(moment.context)))[:TIMED_MOMENTS]
    warm, cold, bare = Encoder(files), Encoder(files), Encoder(files)
    ways: dict[str, Callable[[list[Offer], Moment], object]] = {
        "warm": lambda offers, at: Scorer(warm, lambda: classifier).p_accept(offers, at.context),
        "cold": lambda offers, at: Scorer(cold, lambda: classifier).p_accept(offers, at.context),
        "bare": lambda offers, _: bare.embed([offer.title for offer in offers]),
    }
    spent = dict.fromkeys(ways, 0.0)
    for moment in timed:
        offers = [Offer(title=offer.title) for offer in moment.offers]
        cold.forget()
        for name, way in ways.items():
            began = time.thread_time()
            way(offers, moment)
            spent[name] += time.thread_time() - began
    count = sum(len(moment.offers) for moment in timed)
    return {
        "ms_per_offer": share(1000 * spent["warm"], count),
        "ms_per_offer_cold": share(1000 * spent["cold"], count),
        "encodings_per_offer": share(spent["warm"], spent["bare"]),
    }
