"""The files of one language, linked: what each name means before anything is run."""
