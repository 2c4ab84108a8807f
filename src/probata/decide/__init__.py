"""The decide stage: one finding for each root cause, with its severity and scope, and the verdict."""
