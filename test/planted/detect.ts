/** Runs one model's replay, or the simulation, and prints its first failure, if it has one. */
import { drivers } from "../../formal/replay/drivers.ts";
import { replay } from "../../formal/replay/replay.ts";
import { play, stepsFor } from "../simulation/history.ts";

async function simulate(realGit) {
  for (let seed = 1; seed <= 600; seed++) {
    const { faults } = await play(stepsFor(seed, realGit ? "git" : null), { realGit });
    if (faults.length > 0) throw new Error(`seed ${seed}: ${faults.join("; ")}`);
  }
}

const [, , detector] = process.argv;
await (detector in drivers ? replay(detector, drivers[detector]) : simulate(detector === "simulation with git")).catch(
  ({ message }) => console.log(message),
);
process.exit(0);
