"""Rules and library knowledge, kept as YAML and checked on load."""

from probata.catalog.index import Catalog, Libraries
from probata.catalog.loader import CatalogError, load_catalog

__all__ = ["Catalog", "CatalogError", "Libraries", "load_catalog"]
