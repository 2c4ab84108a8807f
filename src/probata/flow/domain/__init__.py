"""The abstract values that the engine computes with: flows, values, guards, states and summaries."""
