"""`openapi.yaml` is valid, keeps its conventions, and has true examples and links."""

import re

import jsonschema_rs
import pytest
import schemathesis
import yaml

from tests.support.conformance import resolved, validator
from three58.api.contract import document, source
from three58.api.i18n import SENTENCES
from three58.api.problems import STATUSES
from three58.api.routes.metrics import REASONS
from three58.settings import OPT_IN_WEBHOOK_EVENTS, WEBHOOK_EVENTS

CONTRACT = document()
SCHEMAS = CONTRACT["components"]["schemas"]
OPERATIONS = [operation for item in CONTRACT["paths"].values() for operation in item.values()]
BODIES = [resolved(each["requestBody"]) for each in OPERATIONS if "requestBody" in each]
RESPONSES = [resolved(answer) for each in OPERATIONS for answer in each["responses"].values()]
PARAMETERS = [resolved(one) for each in OPERATIONS for one in each.get("parameters", ())]


def nodes(node, path=""):
    """Every mapping, with its place."""
    if isinstance(node, dict):
        yield path, node
    if isinstance(node, dict | list):
        for step, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from nodes(child, f"{path}/{step}")


def places(root, where):
    return [path for path, node in nodes(root) if where(node)]


def name_of(reference):
    return reference["$ref"].rpartition("/")[2]


def reached_from(root):
    """The named schemas that `root` uses, however indirectly."""
    found = {}
    for _, node in nodes(root):
        if node.get("$ref", "").startswith("#/components/schemas/"):
            found |= {name_of(node): resolved(node)} | reached_from(resolved(node))
    return found


def is_object(node):
    """A nullable reference to an object repeats its type, and is no object of its own."""
    return node.get("type") == "object" and "allOf" not in node


def examples():
    for path, node in nodes(CONTRACT):
        schema = node.get("schema", node)
        if "example" in node:
            yield pytest.param(schema, node["example"], id=path)
        if path != "/components":
            for name, example in node.get("examples", {}).items():
                yield pytest.param(schema, resolved(example)["value"], id=f"{path}/{name}")


def test_it_is_valid_openapi_3_0_3():
    assert CONTRACT["openapi"] == "3.0.3"
    schemathesis.openapi.from_dict(yaml.safe_load(source())).validate()


def test_no_key_is_given_twice():
    """YAML loaders keep the last in silence."""

    def repeats(node):
        if isinstance(node, yaml.MappingNode):
            keys = [key.value for key, _ in node.value]
            yield from (key for key in keys if keys.count(key) > 1)
            for _, child in node.value:
                yield from repeats(child)
        elif isinstance(node, yaml.SequenceNode):
            for child in node.value:
                yield from repeats(child)

    assert list(repeats(yaml.compose(source(), yaml.SafeLoader))) == []


def test_references_and_components_match():
    defined = {
        f"#/components/{section}/{name}"
        for section, components in CONTRACT["components"].items()
        if section != "securitySchemes"
        for name in components
    }
    assert {node["$ref"] for _, node in nodes(CONTRACT) if "$ref" in node} == defined


def test_path_parameters_match_their_templates():
    for path, item in CONTRACT["paths"].items():
        for operation in item.values():
            parameters = map(resolved, operation.get("parameters", ()))
            declared = {each["name"] for each in parameters if each["in"] == "path"}
            assert declared == set(re.findall(r"{(\w+)}", path)), path


def test_operations_have_names_of_their_own():
    names = [each["operationId"] for each in OPERATIONS]
    assert len(set(names)) == len(names)
    assert [name for name in names if not re.fullmatch("[a-z][A-Za-z]+", name)] == []


def test_objects_and_enums_are_named():
    named = {f"/components/schemas/{name}" for name in SCHEMAS}
    assert set(places(CONTRACT, lambda node: is_object(node) or "enum" in node)) <= named


@pytest.mark.parametrize("keyword", ["oneOf", "anyOf"])
def test_nothing_that_trips_client_generators(keyword):
    assert places(CONTRACT, lambda node: keyword in node) == []


def test_just_the_optional_fields_of_requests_are_nullable():
    optional = {
        f"/{name}/properties/{field}"
        for name, schema in reached_from(BODIES).items()
        for field in schema.get("properties", {}).keys() - schema.get("required", ())
    }
    assert set(places(SCHEMAS, lambda node: node.get("nullable"))) == optional | {
        "/ExpectedVersion"  # or the C# generator sends 0 for it
    }


def test_all_of_only_wraps_one_reference():
    wrapped = [node["allOf"] for _, node in nodes(CONTRACT) if "allOf" in node]
    assert {tuple(map(tuple, each)) for each in wrapped} == {(("$ref",),)}


def test_nothing_is_null():
    assert places(CONTRACT, lambda node: None in [*node.values(), *node.get("enum", ())]) == []


def test_enums_have_no_defaults():
    assert places(CONTRACT, lambda node: "default" in node and "enum" in resolved(node)) == []


def test_fields_are_snake_case_and_required_ones_exist():
    for name, schema in SCHEMAS.items():
        fields = set(schema.get("properties", ()))
        assert all(re.fullmatch("[a-z]+(_[a-z]+)*", field) for field in fields), name
        assert fields >= set(schema.get("required", ())), name


def test_requests_are_closed():
    """But for what is also an answer: a client must be able to send back what it was given."""
    answers = reached_from(RESPONSES)
    own = {name: schema for name, schema in reached_from(BODIES).items() if name not in answers}
    assert "Gift" in own
    assert places(own, is_object) == places(
        own, lambda node: node.get("additionalProperties") is False
    )


def test_responses_are_open_and_have_no_maps():
    assert places(reached_from(RESPONSES), lambda node: "additionalProperties" in node) == []


def test_only_cards_and_suits_are_enums_in_responses():
    assert set(places(reached_from(RESPONSES), lambda node: "enum" in node)) == {"/Card", "/Suit"}


def test_the_values_listed_for_the_types_are_those_of_the_service():
    def listed(schema, field):
        return set(SCHEMAS[schema]["properties"][field]["x-values"])

    assert listed("Problem", "code") == STATUSES.keys()
    assert listed("GameResult", "reason") == set(REASONS)
    assert listed("Reason", "code") == {key.split(".")[0] for key in SENTENCES["en"]["reasons"]}
    assert SCHEMAS["Webhook"]["x-variants"].keys() == {*WEBHOOK_EVENTS, *OPT_IN_WEBHOOK_EVENTS}
    described = re.findall(r"^\| (`.*?) \|", SCHEMAS["Event"]["description"], re.MULTILINE)
    assert SCHEMAS["Event"]["x-variants"].keys() == set(re.findall(r"\w+", " ".join(described)))


def test_no_token_goes_in_a_url():
    schemes = CONTRACT["components"]["securitySchemes"].values()
    assert {(each["type"], each["scheme"]) for each in schemes} == {("http", "bearer")}
    in_urls = [each["name"] for each in PARAMETERS if each["in"] != "header"]
    assert [name for name in in_urls if re.search("token|key", name)] == []


def test_every_failure_is_a_problem_document():
    problem = {"application/problem+json": "Problem"}
    for operation in OPERATIONS:
        for status, response in operation["responses"].items():
            if int(status) >= 400:
                content = resolved(response)["content"]
                sent = {kind: name_of(media["schema"]) for kind, media in content.items()}
                assert sent == problem, (operation["operationId"], status)


@pytest.mark.parametrize(("schema", "example"), list(examples()))
def test_an_example_fits_its_schema(schema, example):
    if "$ref" in schema:
        check = validator(name_of(schema))  # which also refuses undocumented fields
    else:
        check = jsonschema_rs.Draft4Validator(schema | {"components": {"schemas": SCHEMAS}})
    assert [error.message for error in check.iter_errors(example)] == []


def test_links_lead_from_real_fields_to_real_parameters():
    by_name = {each["operationId"]: each for each in OPERATIONS}
    links = [(each, link) for each in RESPONSES for link in each.get("links", {}).values()]
    assert links
    for response, link in links:
        target = by_name[link["operationId"]]
        known = {resolved(each)["name"] for each in target.get("parameters", ())}
        for name, expression in link.get("parameters", {}).items():
            assert name in known, link
            if str(expression).startswith("$response.body#/"):
                schema = resolved(response["content"]["application/json"]["schema"])
                for step in expression.split("/")[1:]:
                    inner = schema["items"] if step.isdigit() else schema["properties"].get(step)
                    assert inner, link
                    schema = resolved(inner)


def test_every_json_answer_has_an_example():
    """A mock server would otherwise make one up."""
    answers = [
        media
        for each in RESPONSES
        for kind, media in each.get("content", {}).items()
        if "json" in kind
    ]

    assert [each["schema"] for each in answers if not each.keys() & {"example", "examples"}] == []


def test_a_nullable_reference_repeats_its_type():
    """Both of the usual linters want a type beside `nullable`."""
    for path, node in nodes(CONTRACT):
        if "allOf" in node:
            assert node["type"] == resolved(*node["allOf"])["type"], path
