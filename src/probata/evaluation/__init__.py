"""The scoreboard: runs the pipeline on labelled code, as a user would, and scores what it reports."""
