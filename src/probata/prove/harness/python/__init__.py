"""The harness for Python. It runs on the target's interpreter, from 3.8 on, and needs no package."""
