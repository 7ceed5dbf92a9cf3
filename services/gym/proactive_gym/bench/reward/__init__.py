"""A reward model against the labels of ProactiveBench's annotators.

In the paper's table an offer is valid when `p_accept` reaches the share of accepted offers in
training, and a silence when `p_need` is below the share of needy moments. A judge's unreadable
reply is left out of its rates, where ProactiveAgent's own script takes it for a rejection.
"""
