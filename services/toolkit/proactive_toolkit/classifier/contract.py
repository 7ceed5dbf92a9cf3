"""What an ONNX classifier and the services agree on.

The need classifier gives `p_need`, that the person needs help now, and the accept classifier gives
`p_accept`, that they would accept an offer. A file named in `classifiers` outranks one that
`gym train` made, which outranks one in the encoder's folder, and then ours. Its weights must be
inside it. It is tried on two rows when loaded, and refused with the cause if it breaks this
contract. When a file is replaced by a bad one, the last good model stays.

| Metadata | Value |
| --- | --- |
| `proactive.contract` | `1` |
| `proactive.role` | `need` or `accept` |
| `proactive.signals` | The names of the columns of `signals`, separated by commas |
| `proactive.encoder` | The `identity` of the encoder it was fitted on. Without it, the default |
| `proactive.trained_on` | Optional: the fingerprints of its training moments |

A model takes any of these float32 inputs, with any number of rows. Vectors are of unit length, and
as wide as the encoder's: `[rows, 384]` by default. Only the last eight activities count.
`proactive_toolkit.classifier.describe` computes them all.

| Input | For | Holds |
| --- | --- | --- |
| `latest`, `latest_opening` | both | The latest activity, and its first four words |
| `recent` | both | All eight, each counting 0.6 of the next |
| `offer`, `offer_opening` | accept | The offer's title, and its first four words |
| `agreement` | accept | `offer` times `latest`, element by element |
| `signals` | both | `[rows, n]`: the signals that the metadata names |

The output `probability` has one number from 0 to 1 for each row. An accept model may also give
`familiarity` in the same form, which says how far `p_accept` can be trusted. Without it, the model
is trusted everywhere.

| Signal, for both | Value |
| --- | --- |
| `search`, `after_search` | 1 if the latest activity is a search; if it follows one |
| `question`, `trouble` | 1 if it is a question; if it is an error |
| `unnamed` | 1 if it has no subject: an application alone, or mere mouse work |
| `searches`, `troubles` | The fading share of earlier activities that were searches, or errors |
| `reworded` | The cosine of this search with the closest earlier one |
| `subject_words`, `subject_kept` | log(1 + n) of its subject's words; of those seen earlier too |
| `loop` | 0, 0.5 or 1: going round between editing and something else |
| `dwell` | log of the seconds spent on the activity before, from 1 to 120 |
| `switching` | log(1 + switches a minute) |
| `returned` | On a return, the time away as a share of 25 minutes, at most 1 |
| `leisure`, `private` | 1 for leisure; for a private page, a call or leaving |
| `elsewhere` | 1 for a source that is not the desktop |

| Signal, for accept | Value |
| --- | --- |
| `fit_latest`, `fit_previous` | The offer's cosine with the latest activity; with the one before |
| `fit_recent`, `fit_best` | The fading mean of its cosines with all eight; the highest |
| `fits_latest_best` | 1 if the highest is with the latest |
| `common_latest`, `common_fresh` | log(1 + n) of its words in the latest activity; only there |
| `common_stale`, `new_words` | log(1 + n) of its words only in earlier ones; in none |
| `coverage` | Words shared with the latest activity, over 1 + that activity's |
| `length` | log(1 + all its words) |

An activity's subject is its `query`, `file` or `title`, or else what its sentence names. Except in
`length`, only content words count, compared by their English Snowball stems.

A signal never changes under its name. Files made for 0.1.0 may also ask for `result`, `aimless`,
`topic_words`, `topic_kept`, `shared_latest`, `shared_fresh`, `shared_stale`, `covered` and
`own_words`, and get that release's values. Leave these out of a new model. To replace a personal
model of 0.1.0, delete it and run `proactive gym train`.

A replica runs a person's own file only if its values have at most two dimensions, and it uses no
operators but Add, Sub, Mul, Div, Sum, MatMul, Gemm, Identity, Relu, Tanh, Sigmoid, Clip, Concat,
Reshape, Squeeze, ReduceSum, ReduceMean and ReduceMax. What `gym train` writes does.
"""

from typing import Literal

Role = Literal["need", "accept"]

VERSION = "1"

VERSION_KEY = "proactive.contract"
ROLE_KEY = "proactive.role"
SIGNALS_KEY = "proactive.signals"
ENCODER_KEY = "proactive.encoder"
TRAINED_ON_KEY = "proactive.trained_on"

SIGNALS_INPUT = "signals"
PROBABILITY_OUTPUT = "probability"
FAMILIARITY_OUTPUT = "familiarity"

MAX_BYTES = 64 * 2**20
