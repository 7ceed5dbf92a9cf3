"""What the system itself knows of a bad moment: a microphone in use, and do-not-disturb.

It is asked only while an offer waits, and now and then to learn who listens all day. It has been
run on PulseAudio and dunst; macOS and Windows only on written samples.
"""
