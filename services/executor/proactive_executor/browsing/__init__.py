"""Working a web site in Chromium: what the gym practises with, and what a learned tool runs.

An agent sees the task, its own earlier actions and the page's numbered elements. The networks'
weights are learned; their features are written by hand, and name no page. The embedded policy reads
English, types only words that are in the task, does one form's work, and answers no questions. It
reads 03/04/2031 month first.

Frames, canvases, dragging, keys and POST forms without a button are out of reach, and it hovers
only over menus. Clicks are events raised in the page, which a few sites ignore. A page lists 120
elements at a time, 300 options in a list, and 4,000 characters of text.
"""
