"""Marks a sheet as a fair teacher would. Nothing here knows any quantity by name.

Start at `sheet.mark`. For each line it asks, in turn:

    key          Is it the true value, as far as it was typed?
    following    Is honest `rounding` of the student's `Work` likelier to give it than a slip is?
    diagnosis    If not, does a known mistake give it?
    anchors      Is it a slip in this problem, so that later lines may follow from it?

`judging` asks the first two and `explaining` the others. The answer is its `Verdict`.

For the second question the line is worked again (`reworking`), in each of its `ways` and by each
of the `hands`, at the precision `shown`. The sheet's `style` says how likely each is, and
`odds` weighs the results.
"""
