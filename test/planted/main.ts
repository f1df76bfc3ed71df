/** `npm run planted-faults [WORDS]`: plants each fault alone in the real code, or those whose name has the words. */
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { FAULTS, verdictOn } from "./faults.ts";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const words = process.argv.slice(2).join(" ");
const chosen = FAULTS.filter(({ name }) => name.includes(words));
if (chosen.length === 0) throw new Error(`No fault's name has "${words}".`);

for (const fault of chosen) {
  const { name, detector, file, find, replacement } = fault;
  const env = { ...process.env, PLANTED: JSON.stringify([file, find.source, replacement]) };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["--conditions=@superagent/source", "--import", here("plant.js"), "--import", "tsx", here("detect.ts"), detector],
    { env, encoding: "utf8" },
  );
  const failure = (status === 0 ? stdout : stderr).trim();
  const verdict = verdictOn(fault, failure);
  if (verdict !== "caught") process.exitCode = 1;
  console.log(`${name} [${detector}]\n  ${verdict}: ${verdict === "caught" ? failure.split("\n")[0] : failure}`);
}
