// Prints the types of openapi.yaml. They are narrower than the contract, so that a misspelt value
// does not compile. The comment above the contract's answers explains `x-values` and `x-variants`.

import { readFileSync } from "node:fs";
import { load } from "js-yaml";
import openapiTS, { astToString, COMMENT_HEADER } from "openapi-typescript";

// No service sends this. It keeps a `switch` from seeming to cover all that a newer one may send.
const NEWER = "(newer)";

const contract = load(readFileSync(process.argv[2], "utf8"));
const { schemas } = contract.components;
const isSchemaName = (word) => /^[A-Z]/.test(word);
const reference = (name) => ({ $ref: `#/components/schemas/${name}` });

/** A string's values, or undefined if it may be any text. */
function valuesOf(schema) {
  if (schema.enum) return schema.enum;
  if (schema["x-flaw"] === "enum") return schema.pattern.match(/[\w/-]+/g);
  const listed = schema["x-values"];
  if (!listed) return undefined;
  // Values that come from a request's schema must fit a request again, so they get no NEWER.
  if (!listed.some(isSchemaName)) return [...listed, NEWER];
  return listed.flatMap((word) => {
    if (!isSchemaName(word)) return word;
    const [name, field] = word.split(".");
    return valuesOf(field ? schemas[name].properties[field] : schemas[name]);
  });
}

/** An object with the fields that `words` lists, and those of `schema` that no variant lists. */
function withFields(schema, words, variants) {
  const listed = Object.values(variants).flatMap((each) => each.match(/\w+/g) ?? []);
  const shared = Object.entries(schema.properties).filter(([name]) => !listed.includes(name));
  const [properties, required] = [Object.fromEntries(shared), [...schema.required]];
  for (const [, name, type, optional] of words.matchAll(/(\w+)(?:=(\w+))?(\?)?/g)) {
    if (isSchemaName(name)) {
      Object.assign(properties, schemas[name].properties);
      required.push(...schemas[name].required);
    } else {
      if (!schema.properties[name]) throw new Error(`x-variants lists ${name}, which is no field.`);
      properties[name] = type ? reference(type) : schema.properties[name];
      if (!optional) required.push(name);
    }
  }
  return { type: "object", properties, required };
}

/** A union that narrows by `type`. */
function unionOf(schema) {
  const { "x-variants": variants, "x-variants-in": holder } = schema;
  const members = Object.entries({ ...variants, [NEWER]: "" }).map(([type, words]) => {
    const inner = holder && schemas[schema.properties[holder].$ref.split("/").at(-1)];
    const own = withFields(inner ?? schema, words, variants);
    const properties = holder ? { ...schema.properties, [holder]: own } : own.properties;
    const required = holder ? schema.required : own.required;
    return { type: "object", required, properties: { ...properties, type: { enum: [type] } } };
  });
  return { description: schema.description, oneOf: members };
}

for (const schema of Object.values(schemas)) {
  for (const field of Object.values(schema.properties ?? {})) {
    const string = field.items ?? field;
    const values = valuesOf(string);
    if (values) string.enum = values;
  }
}
for (const [name, schema] of Object.entries(schemas)) {
  if (schema["x-variants"]) schemas[name] = unionOf(schema);
}

// A field with a default may be left out of a request.
const types = await openapiTS(contract, { defaultNonNullable: false });
process.stdout.write(COMMENT_HEADER + astToString(types));
