"""The club's look, as its pages need it."""

from barpoint.store.look import Look as Look
