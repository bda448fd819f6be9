"""The computer player and the review, on the bgsage engine.

Every module here may be imported by the server. bgsage itself is loaded only when a function that needs it is
called, and such functions are called only through `pool.Engine.ask`, in a worker process.
"""
