"""The front end for Java, to version 21."""
