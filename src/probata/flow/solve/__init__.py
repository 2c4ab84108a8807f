"""Works out every summary that a program needs, and enters it as a framework would."""
