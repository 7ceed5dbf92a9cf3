"""An agent on ProactiveBench's recorded traces, with a judge's ruling on each offer and silence.

With the filter on, a judge that is the filter's own classifier or language model, or was fitted on
any of the same moments, is refused. A failed call or an unreadable ruling is counted, and is in no
rate. A run resumes from `--out` only under the same model, template, classifiers, protocol and
commands; a change inside a replacement's own program is not noticed. Another judge may rule on the
same file.
"""
