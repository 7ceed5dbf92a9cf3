"""Working a web site in Chromium: what the gym practises with, and what a learned tool runs."""
