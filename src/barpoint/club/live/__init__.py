"""Who is connected to this node, and the lobby that they see."""
