// Reads the two settings, and finds the tab of the Settings editor that holds each.
import { homedir } from "node:os";
import * as vscode from "vscode";

export type Setting = "omplint.path" | "omplint.arguments";

/** The value of a setting keeps the server from starting. The message says how. */
export class WrongSetting extends Error {
  constructor(
    readonly setting: Setting,
    cause: string,
  ) {
    super(cause);
  }
}

export interface CommandLine {
  program: string;
  /** What follows `lsp`. */
  options: string[];
  directory: string | undefined;
}

/** One server serves all folders, and runs in the first. */
function firstFolder(): vscode.WorkspaceFolder | undefined {
  return vscode.workspace.workspaceFolders?.[0];
}

function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration(undefined, firstFolder());
}

export function readCommandLine(): CommandLine {
  const path = settings().get<unknown>("omplint.path") || "omplint";
  const options = settings().get<unknown>("omplint.arguments") ?? [];
  if (typeof path !== "string") {
    throw new WrongSetting("omplint.path", "it must be a string");
  }
  if (!Array.isArray(options) || options.some((option) => typeof option === "object")) {
    throw new WrongSetting("omplint.arguments", 'it must be a list of strings, such as ["-p", "build-gpu"]');
  }
  return {
    program: expandFolders("omplint.path", path).replace(/^~(?=\/)/, () => homedir()),
    options: options.map((option) => expandFolders("omplint.arguments", String(option))),
    directory: firstFolder()?.uri.fsPath,
  };
}

/** VS Code expands variables in tasks, and leaves those in settings to each extension. */
function expandFolders(setting: Setting, text: string): string {
  return text.replace(/\$\{workspaceFolder(?::([^}]+))?\}/g, (variable, name?: string) => {
    const folder = name ? vscode.workspace.workspaceFolders?.find((open) => open.name === name) : firstFolder();
    if (!folder) throw new WrongSetting(setting, `no folder is open for ${variable}`);
    return folder.uri.fsPath;
  });
}

export interface Tab {
  name: "User" | "Remote" | "Workspace" | "Folder";
  /** Opens the tab, and takes a query. */
  command: string;
}

/** The tab whose value is in force or, if the setting has none, the tab on which to give it one. */
export function tabOf(setting: Setting): Tab {
  // VS Code returns globalRemoteValue, though its typings lack it.
  const values: Partial<Record<"workspaceFolderValue" | "workspaceValue" | "globalValue" | "globalRemoteValue", unknown>> =
    settings().inspect(setting) ?? {};
  // A folder that is opened alone is the workspace, and has no tab of its own.
  if (vscode.workspace.workspaceFile && values.workspaceFolderValue !== undefined) {
    return { name: "Folder", command: "workbench.action.openFolderSettings" };
  }
  if (values.workspaceValue !== undefined) {
    return { name: "Workspace", command: "workbench.action.openWorkspaceSettings" };
  }
  if (vscode.env.remoteName && (values.globalRemoteValue !== undefined || values.globalValue === undefined)) {
    return { name: "Remote", command: "workbench.action.openRemoteSettings" };
  }
  return { name: "User", command: "workbench.action.openGlobalSettings" };
}
