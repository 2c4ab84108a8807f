"""Spares the engine the summaries that an edit has no bearing on.

A summary is recorded with every question that was asked in making it, and with the answers. After an edit the
engine goes through the program just as it would have, but where it has a record it only asks those questions
again. If the answers are the same, so is the summary.
"""
