"""Solidity: its syntax, its projects' layouts, what each entry point does, and the programs that build it."""
