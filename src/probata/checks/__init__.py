"""The find stage: makes claims, and leaves it to the refuter to judge them."""
