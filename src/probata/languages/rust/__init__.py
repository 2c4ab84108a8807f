"""The Rust front end."""
