"""One module for each way in which a corpus states its answers."""
