"""The verifier: a model that doubts each claim afresh, knowing nothing of how it was arrived at."""
