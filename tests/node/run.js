// Reads a JSON list of function bodies, runs each, and writes what it passed to `log`.
"use strict";
const fs = require("node:fs");

const results = JSON.parse(fs.readFileSync(0, "utf8")).map((source) => {
  const logged = [];
  const log = (value) => logged.push(typeof value === "function" ? `function ${value.name}` : value);
  try {
    new Function("log", source)(log);
  } catch (error) {
    logged.push(error.name);
  }
  return logged;
});
process.stdout.write(JSON.stringify(results));
