// Starts `omplint lsp` for C and C++ files. Every feature is the server's.
import { homedir } from "node:os";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;
// Restarts run one after another, so that two of them never leave two servers.
let restarts: Promise<void> = Promise.resolve();

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("omplint", { log: true });
  const restart = (): Promise<void> => (restarts = restarts.then(stop).then(() => start(log)));
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("omplint.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("omplint")) void restart();
    }),
  );
  void restart();
}

export function deactivate(): Promise<void> {
  return restarts.then(stop);
}

async function start(log: vscode.LogOutputChannel): Promise<void> {
  const settings = vscode.workspace.getConfiguration("omplint");
  const command = (settings.get<string>("path") || "omplint").replace(/^~(?=\/)/, () => homedir());
  const args = ["lsp", ...settings.get<string[]>("arguments", [])];
  const starting = new LanguageClient(
    "omplint",
    { command, args },
    {
      documentSelector: ["c", "cpp"].flatMap((language) => ["file", "untitled"].map((scheme) => ({ scheme, language }))),
      outputChannel: log,
    },
  );
  try {
    await starting.start();
    client = starting;
  } catch (cause) {
    void offerSettings(`"${command}" did not start, so no file is checked. ${String(cause)}`);
  }
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  // A server that has died cannot be stopped, which must not block the next start.
  await stopping?.dispose().catch(() => undefined);
}

async function offerSettings(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "omplint");
  }
}
