"""What runs inside the sandbox, beside the audited code."""
