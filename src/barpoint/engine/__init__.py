"""The computer player and the review, written once above `evaluator`, with bgsage or Barpoint's own nets below.

The server may import every module here but `own` and `race_table`. An evaluator is loaded only when a function that
needs it is called, and such functions are called only through `pool.Engine.ask`, in a worker process.
"""
