"""Writes out what ASP.NET does by attribute and by convention, as calls that the catalog describes."""
