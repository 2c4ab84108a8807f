"""The flow engine: follows inputs through the IR of any language, and judges nothing."""
