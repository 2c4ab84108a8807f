"""From claims to findings: refutation, confidence, merging, scope, suppression and the verdict."""
