"""The finder: a model that reads the code, riskiest first, and claims what rules cannot express."""
