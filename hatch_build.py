"""Compiles the catalog when the package is built or installed."""

import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalog(BuildHookInterface):
    def initialize(self, version, build_data):
        sys.path.insert(0, str(Path(self.root, "src")))
        from probata.catalog.compiled import compile_catalog

        compile_catalog()
        build_data["artifacts"].append("compiled.msgpack")
