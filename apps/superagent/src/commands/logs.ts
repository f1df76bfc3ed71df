import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { statePaths } from "../state.ts";
import { print } from "../terminal.ts";

function parseLogLine(line: string): object {
  const [time, level, event] = line.split(" ", 3);
  const fields = [...line.matchAll(/ (\w+)=("(?:\\.|[^"\\])*"|[^\s"]*)/g)].map(([, key, value = ""]) => [
    key,
    value.startsWith('"') ? JSON.parse(value) : value,
  ]);
  return { time, level, event, ...Object.fromEntries(fields) };
}

export async function logs({ follow, lines, json }: { follow: boolean; lines: number; json: boolean }): Promise<void> {
  const { log } = statePaths(process.env);
  if (!Number.isInteger(lines) || lines < 0) throw new Error("--lines takes a whole number.");
  if (!existsSync(log) && !follow)
    throw new Error(`There is no log yet at ${log}. Start the router with \`superagent start\`.`);
  const tail = spawn("tail", ["-n", String(lines), ...(follow ? ["-F"] : []), log], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.on("exit", () => tail.kill()).on("SIGTERM", () => process.exit(0));
  const reader = createInterface({ input: tail.stdout }).on("line", (line) =>
    print(json ? JSON.stringify(parseLogLine(line)) : line),
  );
  await once(reader, "close");
}
