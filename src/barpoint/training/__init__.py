"""Training the nets of `engine/own`. It needs the `train` extra, and the server never imports it."""
