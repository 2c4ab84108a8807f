"""The Python front end, for syntax from 2.7 to 3.14, and for notebooks."""
