// Reads a JSON list of `{source, tool, module}`. For each, writes the minified `code` and, by offset
// in it, the `names` that its source map records; or an `error`.
"use strict";
const fs = require("node:fs");
const { TraceMap, eachMapping } = require("@jridgewell/trace-mapping");

const tools = {
  terser: (source, module) =>
    require("terser").minify_sync(source, { module, sourceMap: true, format: { ascii_only: true } }),
  esbuild: (source, module) =>
    require("esbuild").transformSync(source, {
      minify: true,
      sourcemap: true,
      format: module ? "esm" : undefined,
    }),
};

function minify({ source, tool, module }) {
  try {
    const { code, map } = tools[tool](source, module);
    const starts = [0, ...Array.from(code.matchAll(/\n/g), (match) => match.index + 1)];
    const names = {};
    eachMapping(new TraceMap(map), ({ generatedLine, generatedColumn, name }) => {
      if (name) names[starts[generatedLine - 1] + generatedColumn] = name;
    });
    return { code, names };
  } catch (error) {
    return { error: String(error) };
  }
}

process.stdout.write(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(minify)));
