"""Match files and position IDs, read and written without I/O."""
