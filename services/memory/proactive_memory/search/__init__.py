"""From a query to passages: narrowing it, gathering candidates, and ranking them.

Words (BM25) and vectors each propose passages, since identifiers must match as written and "car
repair" must find brakes. A candidate's score is a sum of round weights, chosen on the development
half of `bench recall`. The reranker is one more term in it: by itself it ranks worse.
"""
