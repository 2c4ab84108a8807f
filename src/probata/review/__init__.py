"""Everything that asks a language model: its providers, and the finder, the verifier and the reporter."""
