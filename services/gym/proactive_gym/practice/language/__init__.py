"""The three roles of practice, played by a language model."""
