"""The refereed table: pure state, commands, events and the decisions between them."""
