"""Short facts about the person: typed, or drawn from what they do and say."""
