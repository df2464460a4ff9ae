// Reads a source map, and writes its mappings as an independent library decodes them.
"use strict";
const fs = require("node:fs");
const { TraceMap, eachMapping } = require("@jridgewell/trace-mapping");

const mappings = [];
eachMapping(new TraceMap(fs.readFileSync(0, "utf8")), (mapping) => mappings.push(mapping));
process.stdout.write(JSON.stringify(mappings));
