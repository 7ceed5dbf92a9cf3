"""The reasoner on ContextAgentBench: embedded, with a language model, and live on a bus.

`md` and `fd` are misses and false alarms as shares of all samples. Tool figures are means over
samples. `acc_args` takes the gold calls that have arguments and whose tool was predicted, and needs
every argument to match. `ood_*` splits the nine categories alphabetically into threes, and tests
each three with a model that was fitted on the other six. Each ablation is fitted afresh.
"""
