// Reads a JSON list of sources. For each, writes eslint-scope's reference graph and a hash of the
// syntax tree without its variables' names, or the error that espree finds.
"use strict";
const crypto = require("node:crypto");
const fs = require("node:fs");
const { analyze } = require("eslint-scope");
const espree = require("espree");

function parse(source, sourceType) {
  const options = { ecmaVersion: "latest", sourceType, range: true, ecmaFeatures: { jsx: true } };
  return espree.parse(source, options);
}

function describe(source) {
  let tree;
  let sourceType = "commonjs";
  try {
    tree = parse(source, sourceType);
  } catch {
    tree = parse(source, (sourceType = "module"));
  }
  const { scopes } = analyze(tree, {
    ecmaVersion: 2026,
    sourceType,
    jsx: true,
    ignoreEval: true,
    childVisitorKeys: espree.VisitorKeys,
  });
  const declarations = new Map();
  for (const scope of scopes) {
    for (const { identifier, resolved } of scope.references) {
      declarations.set(identifier, resolved?.identifiers[0]);
    }
  }
  for (const { identifiers } of scopes.flatMap((scope) => scope.variables)) {
    for (const identifier of identifiers) declarations.set(identifier, identifiers[0]);
  }
  // To tree-sitter `undefined` is a literal, even where a file declares it. It stays in the shape.
  for (const name of declarations.keys()) if (name.name === "undefined") declarations.delete(name);
  const names = [...declarations.keys()].sort((a, b) => a.start - b.start);
  const numbers = new Map(names.map((name, number) => [name, number]));
  // Closing tags were matched by the parser; the other keys change with a name's length.
  const ignored = new Set(["start", "end", "range", "shorthand", "closingElement"]);
  const shape = JSON.stringify(tree, function (key, value) {
    if (ignored.has(key)) return undefined;
    if (typeof value === "bigint") return String(value);
    const isKey = ["key", "imported", "exported"].includes(key) && !this.computed;
    if (declarations.get(value) && !isKey) return "variable";
    // The parser fills in a shorthand property's keys in another order.
    if (value?.type !== "Property") return value;
    const { computed, kind, method } = value;
    return { kind, method, [computed ? "computed" : "key"]: value.key, value: value.value };
  });
  return {
    offsets: names.map((name) => name.start),
    graph: names.map((name) => numbers.get(declarations.get(name)) ?? name.name),
    shape: crypto.createHash("sha1").update(shape).digest("hex"),
    dynamic: scopes.some((scope) => scope.type === "with"),
  };
}

const results = JSON.parse(fs.readFileSync(0, "utf8")).map((source) => {
  try {
    return describe(source);
  } catch (error) {
    return { error: error.message };
  }
});
process.stdout.write(JSON.stringify(results));
