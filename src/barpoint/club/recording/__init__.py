"""Recording a match from a real board."""
