"""Every proposal gets one verdict, and every answer teaches."""

import asyncio
from functools import partial

from prometheus_client import Counter

from proactive_reward import waiting
from proactive_reward.judging import in_question, judge
from proactive_reward.learning import learn, steer
from proactive_reward.model_judge import ModelJudge, call_recorder
from proactive_reward.scorer import load_scorer
from proactive_reward.shadow import ShadowJudge
from proactive_reward.state import RewardState, unpack
from proactive_runtime.bus import Bus
from proactive_runtime.consumer import Turn, consume
from proactive_runtime.home import Home
from proactive_runtime.own_files import OwnFiles
from proactive_runtime.profile import settings_for
from proactive_runtime.settings import Settings
from proactive_schemas import TASTE_KEY, Control, Feedback, Message, Proposal, Verdict
from proactive_schemas.own_files import OWN_ACCEPT_KEY
from proactive_toolkit.encoder import load_encoder

KEPT_BYTES = 256 * 2**20
"""For all people's own accept classifiers together, in one process."""
VERDICTS = Counter("proactive_verdicts_total", "Verdicts given", ["show"])
ANSWERS = Counter("proactive_feedback_total", "Feedback received", ["outcome"])


async def serve(bus: Bus, settings: Settings, home: Home) -> None:
    scorer = load_scorer(settings, home)
    encoder = load_encoder(settings)
    sent = OwnFiles(settings, OWN_ACCEPT_KEY, partial(scorer.open_sent, "accept"), KEPT_BYTES)
    shadow = ShadowJudge(bus, settings, home)
    model = ModelJudge(settings) if settings.reward.judge == "model" else None

    async def handle(message: Message, turn: Turn[RewardState]) -> None:
        if isinstance(message, Control) and message.action == "reschedule":
            return
        state, own = turn.state, await settings_for(turn, settings)
        state.take_up(encoder.identity)
        turns = waiting.turns(state)
        if isinstance(message, Proposal):
            shadow.follow(message, turn)
            theirs = scorer.with_classifier(file) if (file := await sent.of(turn)) else scorer
            scored, familiarity = await asyncio.to_thread(theirs.assess, message)
            given = familiarity, state, own.eagerness, own.zone
            if model and (open_ones := in_question(message, scored, *given)):
                scored = await model.consult(message, open_ones, turn, own.zone)
            found = judge(message, scored, *given)
            turn.emit(Verdict, **vars(found), requested=message.requested)
            VERDICTS.labels(str(found.show).lower()).inc()
        else:
            waiting.pass_time(state, message.time)
            hear(message, state, own)
            waiting.schedule(state, message.time, own.eagerness, own.zone)
            summary = state.summary(message.time, own.eagerness)
            await turn.bucket.put(TASTE_KEY, summary.model_dump_json().encode())
        for offer_id, until in waiting.moved(turns, state).items():
            turn.emit(Control, action="reschedule", offer_id=offer_id, until=until)

    def hear(message: Message, state: RewardState, own: Settings) -> None:
        if isinstance(message, Feedback):
            if message.outcome == "never" or (own.reward.learning and message.outcome != "unseen"):
                # Most answers are time-outs at a quiet desk, which must not load the encoder.
                past, title = state.past_offer(message.offer.id), message.offer.title
                learn(state, message, unpack(past.meaning) if past else encoder.embed([title])[0])
            ANSWERS.labels(message.outcome).inc()
        elif isinstance(message, Control):
            steer(state, message)

    witnessed = call_recorder(bus, settings).around(handle)
    await consume(bus, "reward", RewardState, witnessed, kinds=(Proposal, Feedback, Control))
