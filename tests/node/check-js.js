// Reads `{sources, strict}`, and checks each source as `tsc --checkJs` does. For each, writes the
// codes of its errors and the signature of every function.
"use strict";
const fs = require("node:fs");
const ts = require("typescript");

const { sources, strict } = JSON.parse(fs.readFileSync(0, "utf8"));
const options = {
  strict,
  allowJs: true,
  checkJs: true,
  noEmit: true,
  noResolve: true,
  skipLibCheck: true,
  types: [],
  lib: ["lib.es2020.d.ts"],
  target: ts.ScriptTarget.ESNext,
  moduleDetection: ts.ModuleDetectionKind.Force,
};
const files = new Map(sources.map((source, number) => [`/${number}.js`, source]));
const disk = ts.createCompilerHost(options, true);
const getSourceFile = (path, version) =>
  files.has(path)
    ? ts.createSourceFile(path, files.get(path), version, true)
    : disk.getSourceFile(path, version);
const program = ts.createProgram([...files.keys()], options, { ...disk, getSourceFile });
const checker = program.getTypeChecker();

function check(path) {
  const file = program.getSourceFile(path);
  const errors = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  const signatures = [];
  (function visit(node) {
    if (ts.isFunctionLike(node)) {
      signatures.push(checker.signatureToString(checker.getSignatureFromDeclaration(node)));
    }
    ts.forEachChild(node, visit);
  })(file);
  return { errors: errors.map((error) => error.code), signatures };
}

process.stdout.write(JSON.stringify([...files.keys()].map(check)));
