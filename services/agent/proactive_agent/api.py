"""All that the gym and admin use of the agent. The service itself never imports this."""

from proactive_agent import forgetting, need
from proactive_agent.bar import floor
from proactive_agent.checks import checks
from proactive_agent.deed import CONTEXT, Doing
from proactive_agent.need import Need, load_need
from proactive_agent.personas.bearing import Bearing, apart
from proactive_agent.plugins import Skills
from proactive_agent.proposers.language import own_prompt, prompt, thinking
from proactive_agent.proposers.language.thinking import SAME, think
from proactive_agent.proposers.reasoner import arguments, features, prompted
from proactive_agent.proposers.reasoner.embedded import (
    CHAINS_KEY,
    VERSION_KEY,
    Chooser,
    EmbeddedReasoner,
    Weights,
)
from proactive_agent.proposers.reasoner.examples import read_examples
from proactive_agent.proposers.reasoner.features import gist
from proactive_agent.proposers.reasoner.prompted import ExampleIndex, PromptedReasoner
from proactive_agent.proposers.reasoner.scene import Example, Reasoner, Reasoning, Scene
from proactive_agent.proposers.reasoner.spans import SPAN_BUCKETS, Spans, spans_of
from proactive_agent.proposers.routines.choice import (
    Rule,
    Situation,
    greedy,
    least_entropy,
    look_ahead,
)
from proactive_agent.proposers.routines.desktop import alignment, field
from proactive_agent.proposers.routines.desktop.contest import Contest
from proactive_agent.proposers.routines.desktop.likeness import Likeness, sentences_of
from proactive_agent.proposers.routines.desktop.purposes import window_of
from proactive_agent.proposers.routines.desktop.reader import Row
from proactive_agent.proposers.routines.desktop.spotter import LOOKS_BACK
from proactive_agent.proposers.routines.following import Following
from proactive_agent.proposers.routines.formats import read_routine
from proactive_agent.proposers.routines.formats.captaincook import sentence
from proactive_agent.proposers.routines.formats.outline import read_outline
from proactive_agent.proposers.routines.graph import MAX_STEPS, USUAL_MINUTES, Graph, Node
from proactive_agent.proposers.routines.habits import Habits
from proactive_agent.proposers.routines.matching import ORDINARY, Embed, Matcher
from proactive_agent.proposers.routines.perception import Perceiver, evidence_needed
from proactive_agent.proposers.routines.progress import Progress
from proactive_agent.proposers.routines.story import Sighting, Story
from proactive_agent.proposers.routines.tracking import Tracker
from proactive_agent.proposers.routines.weights import Weights as RoutineWeights
from proactive_agent.reading import read_activity
from proactive_agent.skill import MAX_OFFERS, Moment
from proactive_agent.state import AgentState
from proactive_agent.timeline import LONG_BREAK, MAX_DEEDS
from proactive_agent.words import similarity
from proactive_toolkit.phrasing import shorten

__all__ = [
    "CHAINS_KEY",
    "CONTEXT",
    "LONG_BREAK",
    "LOOKS_BACK",
    "MAX_DEEDS",
    "MAX_OFFERS",
    "MAX_STEPS",
    "ORDINARY",
    "SAME",
    "SPAN_BUCKETS",
    "USUAL_MINUTES",
    "VERSION_KEY",
    "AgentState",
    "Bearing",
    "Chooser",
    "Contest",
    "Doing",
    "Embed",
    "EmbeddedReasoner",
    "Example",
    "ExampleIndex",
    "Following",
    "Graph",
    "Habits",
    "Likeness",
    "Matcher",
    "Moment",
    "Need",
    "Node",
    "Perceiver",
    "Progress",
    "PromptedReasoner",
    "Reasoner",
    "Reasoning",
    "RoutineWeights",
    "Row",
    "Rule",
    "Scene",
    "Sighting",
    "Situation",
    "Skills",
    "Spans",
    "Story",
    "Tracker",
    "Weights",
    "alignment",
    "apart",
    "arguments",
    "checks",
    "evidence_needed",
    "features",
    "field",
    "floor",
    "forgetting",
    "gist",
    "greedy",
    "least_entropy",
    "load_need",
    "look_ahead",
    "need",
    "own_prompt",
    "prompt",
    "prompted",
    "read_activity",
    "read_examples",
    "read_outline",
    "read_routine",
    "sentence",
    "sentences_of",
    "shorten",
    "similarity",
    "spans_of",
    "think",
    "thinking",
    "window_of",
]
