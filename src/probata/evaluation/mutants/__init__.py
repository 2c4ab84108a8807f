"""Makes flawed and harmless changes to an application, from its syntax alone.

It imports nothing from the rest of Probata. A generator that shared the checks' idea of a guard or a sink
would make only the flaws that they already find.
"""
