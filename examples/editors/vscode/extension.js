// Starts `naturalize server`, which does all the work.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// By name, since Vue and Svelte have a language only where their own extensions are installed.
const FILES = ["**/*.{java,js,mjs,cjs,jsx,ts,mts,cts,tsx,vue,svelte}", "**/.naturalize.yaml"];
const SAVE = "naturalize.save";

let client;

async function start() {
  const command = vscode.workspace.getConfiguration("naturalize").get("path");
  // Windows looks for a program in the working folder first, so that is not the project's.
  const server = { command, args: ["server"], options: { cwd: __dirname } };
  client = new LanguageClient("naturalize", "naturalize", server, {
    documentSelector: FILES.map((pattern) => ({ scheme: "file", pattern })),
    // Without the second, every variable under the cursor would get a light bulb.
    initializationOptions: { saveCommand: SAVE, namesOnlyWhenInvoked: true },
  });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Cannot run "${command} server". Install naturalize, or set naturalize.path.`,
    );
  }
}

async function stop() {
  if (client?.isRunning()) {
    await client.dispose();
  }
}

async function restart() {
  await stop();
  await start();
}

async function save(uri) {
  const config = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
  await config.save();
}

async function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("naturalize.restart", restart),
    vscode.commands.registerCommand(SAVE, save),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration("naturalize.path") && restart(),
    ),
  );
  await start();
}

module.exports = { activate, deactivate: stop };
