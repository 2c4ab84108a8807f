"""The stages of an audit, in order: for a whole target, and for a change."""
