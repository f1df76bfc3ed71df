/** Lists skipped suites by name. In CI, where everything is installed, a skip fails the run, unless its need is optional. */
export class SkipReporter {
  constructor(private readonly forbidden: boolean) {}

  onTestRunEnd(modules) {
    const skipped = new Set();
    for (const module of modules) {
      for (const test of module.children.allTests("skipped")) {
        skipped.add(test.fullName.match(/^.*\[needs .*?\]/)?.[0] ?? test.fullName);
      }
    }
    const needy = [...skipped].filter((name) => this.forbidden || name.includes("[needs "));
    for (const name of needy) console.log(`skipped: ${name}`);
    if (this.forbidden && [...skipped].some((name) => !name.includes(" (optional): "))) {
      console.error("CI allows no skipped test.");
      process.exitCode = 1;
    }
  }
}
