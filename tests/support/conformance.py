"""Holding answers to the contract, more strictly than clients may: no undocumented field."""

import re
from functools import cache
from urllib.parse import urlsplit

import jsonschema_rs

from three58.api.contract import document


def _closed(node):
    if isinstance(node, list):
        return [_closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    has_fields = node.get("type") == "object" and "properties" in node
    closing = {"additionalProperties": False} if has_fields else {}
    return {key: _closed(value) for key, value in node.items()} | closing


@cache
def validator(schema_name):
    schemas = _closed(document()["components"]["schemas"])
    root = {"$ref": f"#/components/schemas/{schema_name}", "components": {"schemas": schemas}}
    return jsonschema_rs.Draft4Validator(root, validate_formats=True)


def resolved(node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return document()["components"][section][name]


def check_answer(response):
    method, path = response.request.method.lower(), urlsplit(response.url).path
    operation = next(
        (
            item.get(method)
            for template, item in document()["paths"].items()
            if re.fullmatch(re.sub(r"{\w+}", "[^/]+", template), path)
        ),
        None,
    )
    media_type = response.headers.get("Content-Type", "").partition(";")[0]
    if operation is None:
        assert (response.status_code, media_type) in {
            (404, "application/problem+json"),
            (405, "application/problem+json"),
        }
        validator("Problem").validate(response.json())
        return
    assert str(response.status_code) in operation["responses"], response.text
    promised = resolved(operation["responses"][str(response.status_code)])
    for name, header in promised.get("headers", {}).items():
        assert name in response.headers or not resolved(header).get("required"), name
    if "content" not in promised:
        assert not response.content
        return
    assert media_type in promised["content"]
    if media_type.endswith("json"):
        name = promised["content"][media_type]["schema"]["$ref"].rpartition("/")[2]
        validator(name).validate(response.json())
