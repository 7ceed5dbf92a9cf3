"""The `proactive` command: one small module per command, and the supervisor."""
