"""Rules and library knowledge, kept as YAML."""

from probata.catalog.files import CatalogError
from probata.catalog.index import Catalog, Libraries
from probata.catalog.loader import check_catalog, load_catalog

__all__ = ["Catalog", "CatalogError", "Libraries", "check_catalog", "load_catalog"]
