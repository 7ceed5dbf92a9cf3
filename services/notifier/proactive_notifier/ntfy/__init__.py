"""Offers on a phone, through an ntfy server, and the answers that come back the same way.

A button posts its signed answer to a second topic, so the phone need not reach this machine. One
given while Proactive is down is taken at the next start, if the server still holds it. For new
topics, delete `run/ntfy.json` in the data folder and restart. On a server with accounts, set
`ntfy.token`. Buttons never carry that token, so let anyone write answers:
`ntfy access everyone 'proactive-answers-*' write-only`.
"""
