"""The audited code as a model may read it: from memory, redacted, and with no way to a disk or a process."""
