"""The front end for C# and Razor."""
