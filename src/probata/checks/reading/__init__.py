"""Reads functions as a reviewer does, by what things are called.

Who the user is, and which value is a password, is written only in names. The flow engine follows what
libraries are known to do, and so cannot tell.
"""
