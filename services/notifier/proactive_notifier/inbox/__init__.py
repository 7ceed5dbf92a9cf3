"""The inbox: a web page that mirrors the person's stream, and acts only by publishing to it."""
