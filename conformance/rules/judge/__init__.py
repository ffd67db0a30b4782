"""From a recording to a result.

Theory of operation. A recording holds each request of a case, the bytes that came back, and what the case
expected. For each exchange:

1. The exchange's API decodes it. If it cannot be judged at all, as after a rate limit, `reasons` says why.
2. `findings` builds each subject that exists for it, and runs every rule on its subject. Rules report all that
   they see, whoever is at fault.
3. `policy` sets aside the findings that should not be held against the server, each with its reason.
4. `reasons` says whether a response with no fault really shows that the case holds.

`verdict` merges the exchanges, and keeps the worst attempt. A `must` that is left is a `fail`; otherwise what could
not be judged is an `error`, and what was not shown is `inconclusive`.

Nothing here reads a file, a clock or a socket, or keeps anything between calls. With one version of the SDK, a
saved recording and a live one get the same result, on any thread.
"""
