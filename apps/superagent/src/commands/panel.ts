import { spawn } from "node:child_process";
import { panelAccess } from "../panel-client.ts";
import { writePrivateFile } from "../private-file.ts";
import { statePaths } from "../state.ts";
import { print } from "../terminal.ts";

export function panel(open: boolean): void {
  const { url, key } = panelAccess();
  const address = `${url}/#key=${key}`;
  print(address);
  if (!open || !process.stdout.isTTY) return;
  // Other users can read a program's arguments, so the browser gets the key from a private file.
  const file = `${statePaths(process.env).directory}/panel.html`;
  writePrivateFile(file, `<!doctype html><meta http-equiv="refresh" content="0;url=${address}">`);
  spawn(process.platform === "darwin" ? "open" : "xdg-open", [file], { detached: true, stdio: "ignore" })
    .on("error", () => {})
    .unref();
}
