"""The file formats that can be played back, one module each."""
