"""Offers on a phone, through an ntfy server, and the answers that come back the same way."""
