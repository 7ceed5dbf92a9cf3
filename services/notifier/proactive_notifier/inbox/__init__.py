"""The inbox stores nothing. It folds the stream into a view, and acts only by publishing messages.

A script can post its forms, with `?token=TOKEN` from the inbox's address. Each answers 303 once its
message is on the bus, and otherwise 4xx or 503 with the reason. `KEY` is in each form's `action`.

| `POST` | Fields |
| --- | --- |
| `/offers/KEY/answer` | `outcome`: `accepted`, `rejected` or `never` |
| `/offers/KEY/consent` | `granted`: `yes` or `no`; `step` and `args_hash`, copied from the form |
| `/offers/KEY/stop`, `/offers/KEY/undo` | None |
| `/offers/KEY/revise` | `value`: the correction |
| `/offers/KEY/restore` | `version` |
| `/offers/KEY/repeat` | `value`: when, in words |
| `/standing/stop` | `value`: the job's id |
| `/control` | `action`, with `value`, `minutes` or `eagerness` |
| `/forget` | `what`: `hour`, `day`, `week`, `everything`, or `site` or `app` with `name`; `sure` |
| `/search` | `q`. It answers with the page of results. |

Without `sure=yes`, `/forget` only lists what would go. `GET /offers/KEY/result.md` gives the
current version, and `GET /memory?id=ID` one entry. `/timeline` and `/results` take `?day=DATE`.

In a page, `1` to `8` go to the pages, `j` and `k` to the next and previous offer, `/` to Help me
now and `s` to the search. On an offer, `a` accepts, `x` is Not useful and `c` copies. For a new
token, delete `inbox.json` in the data folder and restart.
"""
