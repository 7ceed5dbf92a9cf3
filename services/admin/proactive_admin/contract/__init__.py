"""What each service must do, as `proactive check` tries it.

A person's messages are in the JetStream stream `proactive_<user>`. Read it through a durable
consumer with a name of your own, send your answer, and then acknowledge. Skip what you cannot read.
Copy the input's `id` to `cause`, and its `time` to `time`. All but a sensor are also sent broken
messages, killed and started again, and must lose nothing and answer nothing twice.

- **A sensor** must send `activity`, dated no later than now, with no password or fragment in a
  `url`, and none during a pause. In place of ours, it should send a `tick` after 30 seconds without
  activity.
- **An agent** must answer the control `now` with a `requested` proposal or lead, or with a decision
  whose code is `nothing_to_offer`. It must propose nothing else during a pause, and never reuse an
  offer's id. It should give each proposal an `id` and `context`, and serve every person.
- **A reward** must give every proposal one verdict, with the chosen offer unchanged. It must pass a
  `requested` proposal, and mark that verdict `requested`. It should heed the outcome `never`, and
  serve every person.
- **A notifier** must show a passed offer at most once, and send a notice with the offer and its
  proposal's id. It must show nothing that was filtered or has expired, and in a pause only what was
  requested. It must send `accepted` only for the person.
- **An executor** must give every accepted offer one result, and run only the plan that was shown.
  Before a change it must send a `confirm`, and wait for a consent with its hash. While it holds the
  lease `preparing`, it must end each `lead` in a proposal or a decision. It should list its tools
  in the key `tools`.
- **A memory** reads `activity`, `content`, `result` and `control`, and replies to
  [requests](memory-requests.md) on `memory.<verb>.<user>`. It must store each message once, under
  its `id`, before acknowledging, and file nothing during a pause or that shows an excluded word. It
  must erase what a `forget` order names, and the content whose `cause` that is. It must answer
  `search`, `read` and `list`, give `answer: null` to an `ask` that it cannot answer, and reply
  `{"error": …}` to a bad request. It should hide what it had before an exclusion, find any script,
  quote its answers with their sources, and answer `add`, `status` and `solved`.

Content leaves the stream once your memory's `read` finds it, so yours is then the only copy, and
retention and `export` are up to you. The check does not test that the bytes leave your files. On a
shared bus, content and requests are on the desktop's private bus, whose stream is new after each
restart.

A `forget` order is erased once every connected consumer with a queue group has acknowledged it, so
a program that is stopped never sees it.

A reward or notifier written for 0.1.0 drops an offer's newer fields, which our executor takes from
the proposal again. With an executor written for 0.1.0 there are no findings and no standing jobs.

On a shared bus, `nats.credentials` is the text of a standard NATS credentials file, and
`nats.authority` is the certificate to trust. With a person's credentials, a program speaks the
usual subjects. With a replica's, it reads the stream `roster`: the latest message on
`roster.<user>` is `{"v": 1, "credentials": …}`, its way into that person's account, or null once
they are removed. Their messages arrive on `deliver.<service>.<user>`, in the queue group
`<service>`.
"""
