"""Learning a web site: propose tasks, try them, judge the outcomes, and clone the successes.

The loop follows the description of PAE (Proposer-Agent-Evaluator). Each role is embedded, or played
by the language model. The evaluator sees no thoughts and no list of actions, and an attempt
succeeds if it passes and the task's own check holds. A model's successes also teach the small
policy, which is what the tool runs; a verdict that cannot be read counts neither way.

The trial after the last round gives the tool's success rate. Its tasks are in the proposer's words,
and on a small site they repeat routes that were learned from.
"""
