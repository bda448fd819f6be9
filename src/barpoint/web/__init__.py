"""HTTP, WebSockets and the pages."""
