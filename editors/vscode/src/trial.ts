// Tries a command line before the language client gets it. The client would answer a server that
// does not start with several notifications, none of which has the cause.
import { execFile, type ExecFileException } from "node:child_process";
import { type CommandLine, WrongSetting } from "./settings";

const patienceSeconds = 60;

/** Throws a WrongSetting unless the command line starts omplint's server. */
export async function requireServer(line: CommandLine, signal: AbortSignal): Promise<void> {
  const cause = await whyNoServer(line, signal);
  if (cause === undefined) return;
  const causeInPath = line.options.length === 0 ? cause : await whyNoServer({ ...line, options: [] }, signal);
  throw causeInPath === undefined ? new WrongSetting("omplint.arguments", cause) : new WrongSetting("omplint.path", causeInPath);
}

/** Sends one request. The server answers it, and ends with its input. */
function whyNoServer({ program, options, directory }: CommandLine, signal: AbortSignal): Promise<string | undefined> {
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: { processId: null, capabilities: {} } });
  const verdict = new Promise<string | undefined>((resolve) => {
    const limits = { cwd: directory, signal, timeout: patienceSeconds * 1000 };
    const child = execFile(program, ["lsp", ...options], limits, (failure, output, complaint) => {
      const answered = /"serverInfo":\{"name":"omplint"/.test(output);
      resolve(answered ? undefined : describe(program, failure, complaint));
    });
    // A program that ends at once never reads it.
    child.stdin?.on("error", () => undefined).end(`Content-Length: ${request.length}\r\n\r\n${request}`);
  });
  // For some faults, such as a path that leads through a file, execFile throws.
  return verdict.catch((failure: Error) => `"${program}" cannot be run: ${failure.message}`);
}

function describe(program: string, failure: ExecFileException | null, complaint: string): string {
  const fromOmplint = /^omplint: error: (.*)/m.exec(complaint)?.[1];
  const firstLine = complaint.trim().split("\n")[0];
  if (fromOmplint) return fromOmplint;
  if (failure?.code === "ENOENT") return program.includes("/") ? `"${program}" does not exist` : `"${program}" is not on PATH`;
  if (failure?.code === "EACCES") return `"${program}" is not an executable file`;
  if (failure?.killed) return `"${program}" did not answer within ${patienceSeconds} seconds`;
  return `"${program}" did not answer as omplint's server${firstLine ? `: ${firstLine}` : ""}`;
}
