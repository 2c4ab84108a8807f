"""Proofs for Solidity: a search for an attack, its Foundry test, and the judge of any such test."""
