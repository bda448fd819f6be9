"""Online backgammon that anyone can host with one command.

The public surface is the command line, the HTTP and WebSocket API, and what this module exports.
Every submodule is internal.
"""

__version__ = "0.3.0"
__all__ = ["__version__"]
