"""What a phone or a wearable sends over HTTP."""
