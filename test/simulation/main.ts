/** `npm run simulate -- COUNT [FIRST_SEED]`, or `npm run simulate -- --seed SEED` to replay one with its log. `--git` uses real git. */
import { play, shrink, stepsFor } from "./history.ts";

const options = { realGit: process.argv.includes("--git") };
const [first = "1000", second = "1"] = process.argv.slice(2).filter((word) => word !== "--git");
const isReplay = first === "--seed";
const [count, from] = [isReplay ? 1 : Number(first), Number(second)];
if (!Number.isInteger(count) || count < 1 || !Number.isInteger(from)) {
  console.error("Usage: npm run simulate -- COUNT [FIRST_SEED], or npm run simulate -- --seed SEED");
  process.exit(64);
}

const totals = { tickets: 0, notices: 0, crashes: 0 };
for (let seed = from; seed < from + count; seed++) {
  const { faults, world } = await play(stepsFor(seed, options.realGit ? "git" : null), options);
  totals.tickets += world.log.filter(({ kind }) => kind === "accept").length;
  totals.notices += world.repo.comments.filter(({ author }) => author === "robot").length;
  totals.crashes += world.crashes - 1;
  if (faults.length > 0 || isReplay) {
    const steps =
      faults.length > 0
        ? await shrink(stepsFor(seed, options.realGit ? "git" : null), options)
        : stepsFor(seed, options.realGit ? "git" : null);
    const shrunk = await play(steps, options);
    for (const { event, ...fields } of shrunk.world.log) console.log(event, JSON.stringify(fields));
    console.log(`Seed ${seed}: ${shrunk.faults.join("; ") || "passes"}\nSteps: ${JSON.stringify(steps)}`);
    process.exit(faults.length > 0 ? 1 : 0);
  }
  if ((seed - from + 1) % 5000 === 0) console.log(`${seed - from + 1} pass`);
}
console.log(
  `${count} histories from seed ${from} pass: ${totals.tickets} tickets, ${totals.notices} notices, ${totals.crashes} router crashes.`,
);
