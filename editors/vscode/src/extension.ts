// Starts `omplint lsp` for C, C++, CUDA and HIP files. Every feature is the server's.
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { type CommandLine, readCommandLine, tabOf, WrongSetting } from "./settings";
import { requireServer } from "./trial";

const languages = ["c", "cpp", "cuda-cpp", "cuda", "hip"];

let client: LanguageClient | undefined;
// Restarts run one after another, so that two of them never leave two servers.
let restarts: Promise<void> = Promise.resolve();
// A start that a later one has overtaken gives up in silence.
let latestStart = new AbortController();

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("omplint", { log: true });
  const restart = (): Promise<void> => {
    latestStart.abort();
    latestStart = new AbortController();
    const overtaken = latestStart.signal;
    return (restarts = restarts.then(stop).then(() => start(log, overtaken)));
  };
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
  latestStart.abort();
  return restarts.then(stop);
}

async function start(log: vscode.LogOutputChannel, overtaken: AbortSignal): Promise<void> {
  try {
    const line = readCommandLine();
    await requireServer(line, overtaken);
    const starting = newClient(line, log);
    await starting.start();
    client = starting;
  } catch (failure) {
    if (overtaken.aborted) return;
    log.error(String(failure));
    // The client reports its own failures.
    if (failure instanceof WrongSetting) void offerSettings(failure);
  }
}

function newClient({ program, options, directory }: CommandLine, log: vscode.LogOutputChannel): LanguageClient {
  return new LanguageClient(
    "omplint",
    { command: program, args: ["lsp", ...options], options: { cwd: directory } },
    {
      documentSelector: [
        ...languages.flatMap((language) => ["file", "untitled"].map((scheme) => ({ scheme, language }))),
        // VS Code itself knows no language for these.
        { scheme: "file", pattern: "**/*.hip" },
      ],
      outputChannel: log,
      middleware: {
        window: {
          // The client would show a rule's page as source. This heeds workbench.editorAssociations.
          showDocument: async ({ uri }) => {
            await vscode.commands.executeCommand("vscode.open", vscode.Uri.parse(uri));
            return { success: true };
          },
        },
      },
    },
  );
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  // A server that has died cannot be stopped, which must not block the next start.
  await stopping?.dispose().catch(() => undefined);
}

async function offerSettings({ setting, message }: WrongSetting): Promise<void> {
  const tab = tabOf(setting);
  const text = `No file is checked until the setting ${setting} is mended: ${withoutLinks(message)}`;
  if (await vscode.window.showErrorMessage(text, `Open ${tab.name} Settings`)) {
    await vscode.commands.executeCommand(tab.command, { query: `@id:${setting}` });
  }
}

/** A notification makes a link of [text](address), and has no escape for that. */
function withoutLinks(text: string): string {
  const wordJoiner = "\u2060";
  return text.replaceAll("](", `]${wordJoiner}(`);
}
