const from = (name) => ({ path: `^packages/${name}/src/` });
const packagesExcept = (...names) => ({ path: "^(packages|apps)/", pathNot: `^packages/(${names.join("|")})/` });
const rule = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    rule("no-cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
    rule("no-unresolved", {}, { couldNotResolve: true }),
    rule("libraries-import-no-app", { path: "^packages/" }, { path: "^apps/" }),
    rule("engine-stands-alone", from("engine"), packagesExcept("engine")),
    rule("engine-has-no-io", from("engine"), { dependencyTypes: ["core"] }),
    rule("protocol-knows-no-router", from("provider-protocol"), packagesExcept("provider-protocol")),
    rule("provider-knows-no-router", from("k8s-provider"), packagesExcept("k8s-provider", "provider-protocol")),
    rule("adapters-know-only-ports", from("(store|forge|sandbox|panel)"), packagesExcept("$1", "engine")),
    rule(
      "sources-know-only-the-forge",
      from("(memory-source|github-source|gitea-source)"),
      packagesExcept("$1", "forge", "engine"),
    ),
    rule("agents-know-no-worker", from("agents"), packagesExcept("agents", "sandbox", "engine")),
    rule("worker-knows-no-host", from("worker"), packagesExcept("worker", "agents", "sandbox", "engine")),
    rule(
      "hosts-know-only-the-worker",
      from("(herdr-workers|remote-workers)"),
      packagesExcept("$1", "worker", "engine", "provider-protocol", "forge"),
    ),
    rule("runner-shares-no-provider-code", { path: "^apps/conformance/src/" }, { path: "^packages/k8s-provider/" }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "^(packages|apps)/[^/]+/(dist|test|tsup.config)" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["@superagent/source", "import", "node", "default", "types"],
    },
  },
};
