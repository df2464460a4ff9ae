// Reads a JSON list of versions of a program, each mapping paths to sources. For each file of each
// version, writes the compiler's diagnostics and the declaration that it finds for every name.
"use strict";
const fs = require("node:fs");
const ts = require("typescript");

const options = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  experimentalDecorators: true,
  allowImportingTsExtensions: true,
  types: [],
  lib: ["lib.esnext.d.ts"],
  jsx: ts.JsxEmit.Preserve,
  target: ts.ScriptTarget.ES2020,
  module: ts.ModuleKind.ESNext,
  // The files are unrelated, and as scripts they would share their globals.
  moduleDetection: ts.ModuleDetectionKind.Force,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
};
// "Cannot find name" has other codes for when a similar name happens to be in scope.
const SAME_CODE = { 2552: 2304, 2749: 2304, 2833: 2503 };
const disk = ts.createCompilerHost(options, true);
const unchanged = new Map();

function isKey(node) {
  const { parent } = node;
  if (parent.propertyName === node || parent.label === node) return true;
  if (ts.isQualifiedName(parent)) return parent.right === node;
  const keyed = ts.isPropertyAccessExpression(parent) || ts.isPropertyAssignment(parent);
  return keyed && parent.name === node;
}

function references(file, checker) {
  const found = [];
  (function visit(node) {
    if (ts.isIdentifier(node) && !isKey(node)) {
      const symbol =
        ts.isShorthandPropertyAssignment(node.parent) && node.parent.name === node
          ? checker.getShorthandAssignmentValueSymbol(node.parent)
          : checker.getSymbolAtLocation(node);
      const declaration = symbol?.declarations?.find(
        (d) => ts.isVariableDeclaration(d) || ts.isParameter(d) || ts.isBindingElement(d),
      );
      const isVariable = symbol?.flags & ts.SymbolFlags.Variable;
      if (isVariable && declaration?.getSourceFile() === file) {
        found.push([node.getStart(), declaration.name.getStart()]);
      }
    }
    ts.forEachChild(node, visit);
  })(file);
  const numbers = new Map(found.map(([offset], number) => [offset, number]));
  return { offsets: found.map(([at]) => at), graph: found.map(([, to]) => numbers.get(to) ?? -1) };
}

function check(sources) {
  const host = {
    ...disk,
    getSourceFile(path, version) {
      if (path in sources) return ts.createSourceFile(path, sources[path], version, true);
      if (!unchanged.has(path)) unchanged.set(path, disk.getSourceFile(path, version));
      return unchanged.get(path);
    },
  };
  const program = ts.createProgram(Object.keys(sources), options, host);
  return Object.keys(sources).map((path) => {
    const file = program.getSourceFile(path);
    const syntax = program.getSyntacticDiagnostics(file);
    const diagnostics = [...syntax, ...program.getSemanticDiagnostics(file)]
      .map((d) => `${file.getLineAndCharacterOfPosition(d.start).line + 1}: TS${SAME_CODE[d.code] ?? d.code}`)
      .sort();
    const error = syntax.length ? { error: diagnostics[0] } : {};
    return { diagnostics, ...references(file, program.getTypeChecker()), ...error };
  });
}

process.stdout.write(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(check)));
