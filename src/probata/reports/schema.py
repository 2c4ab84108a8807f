"""Derives the JSON report's schema from the records; `make schema` saves it as `report.schema.json`."""

import json

import msgspec

from probata.core.report import SCHEMA_VERSION, Report


def render_schema() -> str:
    schema = json.loads(
        json.dumps(msgspec.json.schema(Report[str])).replace("_str_", "").replace("[str]", "")
    )
    for record in schema["$defs"].values():
        if "properties" in record:
            # A default only spares the code that builds a record: a report always holds every field.
            record["required"] = list(record["properties"])
            for field in record["properties"].values():
                field.pop("default", None)
    schema["$defs"]["Report"]["properties"]["schema_version"] = {"const": SCHEMA_VERSION}
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Probata report"}
    return json.dumps(heading | schema, indent=2) + "\n"


if __name__ == "__main__":
    print(render_schema(), end="")
