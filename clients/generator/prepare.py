"""Fits the contract to one language's generator: python prepare.py go < openapi.yaml > fitted.yaml

A null in a request only means "left out", which an optional field can say already. Most generators
give a nullable field a clumsier type, such as Go's NullableInt32 in place of *int32, so `nullable`
goes. It is put back wherever a generator has no other way to show that a field is absent.

Patches and short answers go too. A generated client cannot apply a patch, and an answer with no
body would make the result of every move optional.
"""

import sys

import yaml


def without_nulls(node):
    if isinstance(node, list):
        return [without_nulls(item) for item in node]
    if not isinstance(node, dict):
        return node
    # A $ref can have nothing beside it, so a nullable one is wrapped in allOf.
    match node:
        case {"allOf": [reference], "nullable": True}:
            return reference
    plain = {key: without_nulls(value) for key, value in node.items() if key != "nullable"}
    if isinstance(plain.get("enum"), list):
        plain["enum"] = [value for value in plain["enum"] if value is not None]
    return plain


def is_csharp_value(field):
    """Without `nullable`, an absent `turn` would read as seat 0."""
    return field["type"] in ("boolean", "integer", "number") or field.get("format") == "date-time"


def is_dart_list(field):
    """Without `nullable`, a list that was left alone would be sent empty, which can mean "none"."""
    return field["type"] == "array"


NEEDS_NULL = {"csharp": is_csharp_value, "dart": is_dart_list}


SAVING_BYTES = [{"$ref": f"#/components/parameters/{x}"} for x in ("Prefer", "Patches", "Digest")]


def drop_byte_saving(operation):
    asked = operation.get("parameters", [])
    if SAVING_BYTES[0] in asked:
        del operation["responses"]["204"]
    asked[:] = [each for each in asked if each not in SAVING_BYTES]


def prepared(contract, target):
    contract = without_nulls(contract)
    for path in contract["paths"].values():
        for operation in path.values():
            drop_byte_saving(operation)
    schemas = contract["components"]["schemas"]
    schemas.pop("Patch", None)
    schemas["Event"]["properties"].pop("patch", None)
    for schema in schemas.values():
        fields = schema.get("properties", {})
        for name in [name for name in fields if name not in schema.get("required", ())]:
            field = fields[name]
            if "$ref" in field:
                field = schemas[field["$ref"].rpartition("/")[2]]
            if target in NEEDS_NULL and NEEDS_NULL[target](field):
                fields[name] = field | {"nullable": True}
            if target == "csharp":
                fields[name] = fields.pop(name)  # a constructor's optional parameters come last
    return contract


if __name__ == "__main__":
    fitted = prepared(yaml.safe_load(sys.stdin.buffer), sys.argv[1])
    yaml.safe_dump(fitted, sys.stdout, sort_keys=False)
