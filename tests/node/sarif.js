// Reads a SARIF log, and writes what the SARIF 2.1.0 schema has against it.
"use strict";
const fs = require("node:fs");
const Ajv = require("ajv");
const schema = require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");

const ajv = new Ajv({ schemaId: "auto", allErrors: true });
ajv.addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"));
ajv.validate(schema, JSON.parse(fs.readFileSync(0, "utf8")));
process.stdout.write(JSON.stringify(ajv.errors ?? []));
