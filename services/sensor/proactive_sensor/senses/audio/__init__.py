"""Speech: voice detection, then Whisper, on this machine."""
