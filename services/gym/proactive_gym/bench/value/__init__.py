"""Does a shown offer hold the fact that would help?

Each scene gets new services and an empty memory. An offer is its title and preview, or its title
and body if it has no preview. `precision` counts the offers of every kind in every scene, `recall`
the needs that were met soon enough, and `repeats` the right offers beyond a scene's first.

The detectors may be developed on `development/`, and never on `reported/`. A reported set that has
led to a change moves there, as `more-*` did, and another author writes a new one on other pages.
"""
