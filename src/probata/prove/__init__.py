"""The prove stage: runs a finding's real entry point in a sandbox, and judges what reaches its sink.

The harness inside the sandbox only drives and watches. Whether that shows a flaw is decided out here.
"""
