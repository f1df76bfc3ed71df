// biome-ignore-all lint/suspicious/noTemplateCurlyInString: npm refers to variables so
/** Nothing here connects anywhere: names are looked up in a table. */
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plant } from "../../../test/support/files.ts";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import { fileRules } from "../src/files/rules.ts";
import { hostEntry, networkRules, registrySettings } from "../src/index.ts";
import { route } from "../src/network/route.ts";
import { seatbeltProfile } from "../src/seatbelt.ts";

const DNS = {
  "public.test": ["93.184.215.14"],
  "a.public.test": ["93.184.215.14"],
  "private.test": ["10.1.2.3"],
  "a.private.test": ["10.1.2.3"],
  "loopback.test": ["127.0.0.1"],
  "link.test": ["169.254.7.7"],
  "mixed.test": ["127.0.0.1", "93.184.215.14"],
  "own.test": ["93.184.215.99"],
  "nat64.test": ["64:ff9b::5db8:d70e"],
  localhost: ["127.0.0.1"],
};

async function decide(allowed, target, env = {}) {
  const looked = [];
  const resolver = {
    lookup: async (host) => looked.push(host) && (DNS[host] ?? []),
    ownAddresses: () => ["93.184.215.99"],
  };
  const [, hostname, port] = /^(.*?)(?::(\d+))?$/.exec(target);
  const way = await route(
    networkRules(allowed.split(" "), env),
    { hostname, port: Number(port ?? 443), isHttp: false },
    resolver,
  );
  return { looked, result: way.refusal ? `allow ${way.refusal.allow}` : (way.proxy ?? way.addresses.join()) };
}

test.each([
  ["public.test", "public.test", "93.184.215.14"],
  ["public.test", "PUBLIC.test.:80", "93.184.215.14"],
  ["public.test", "public.test:22", "allow public.test:22"],
  ["public.test", "a.public.test", "allow a.public.test"],
  ["*.public.test", "a.public.test", "93.184.215.14"],
  ["*.public.test", "notpublic.test", "allow notpublic.test"],
  ["private.test", "private.test", "10.1.2.3"],
  ["*.private.test", "a.private.test", "allow a.private.test"],
  ["loopback.test", "loopback.test", "allow 127.0.0.1"],
  ["loopback.test 127.0.0.1", "loopback.test", "127.0.0.1"],
  ["link.test", "link.test", "allow 169.254.7.7"],
  ["10.1.2.3:8080", "10.1.2.3:8080", "10.1.2.3"],
  ["open", "public.test:22", "93.184.215.14"],
  ["open", "nat64.test", "64:ff9b::5db8:d70e"],
  ["open", "mixed.test", "93.184.215.14"],
  ["open", "private.test", "allow private.test"],
  ["open", "own.test", "allow own.test"],
  ["open", "localhost:8788", "allow 127.0.0.1:8788"],
])("S-54 with %s allowed, %s gives: %s", async (allowed, target, result) => {
  expect((await decide(allowed, target)).result).toBe(result);
});

test("S-54 an open network refuses local and private addresses however they are spelt", async () => {
  const spellings =
    "127.1 0x7f.1 2130706433 0.0.0.0 [::1] [::] [::ffff:127.0.0.1] [::ffff:a00:1] [64:ff9b::a00:1] [fe80::1] [fd00::1] 169.254.7.7 172.16.0.1 192.168.0.1 100.64.0.1 224.0.0.1";
  for (const target of spellings.split(" ")) expect((await decide("open", target)).result, target).toMatch(/^allow /);
});

test("S-54 a host that is not allowed is never looked up, since its name could carry data", async () => {
  expect((await decide("public.test", "secret.other.test")).looked).toEqual([]);
});

test.each([
  ["public.test", "", "http://proxy.test:3128"],
  ["unknown-here.test", "", "http://proxy.test:3128"],
  ["a.public.test", "other.test, .public.test", "93.184.215.14"],
  ["93.184.215.14", "::1/128,93.184.0.0/16", "93.184.215.14"],
  ["private.test", "", "allow private.test"],
  ["mixed.test", "", "allow mixed.test"],
])("S-54 behind the operator's proxy, %s with NO_PROXY=%s gives: %s", async (target, NO_PROXY, result) => {
  expect((await decide("open", target, { HTTPS_PROXY: "proxy.test:3128", NO_PROXY })).result).toBe(result);
});

test("S-54 a host is read as people write it, and one on loopback becomes a forwarded port", () => {
  const given = [
    "Example.COM",
    "https://user:pw@example.com/path",
    "sparse+https://example.com:8443/",
    ".example.com",
    "bücher.example",
    "[fd00::1]:81",
  ];
  expect(given.map(hostEntry)).toEqual([
    "example.com",
    "example.com",
    "example.com:8443",
    "*.example.com",
    "xn--bcher-kva.example",
    "[fd00::1]:81",
  ]);
  expect(["*", "a*.com", "10.0.0.0/8", "5432", "host:port", ""].map(hostEntry)).toEqual(Array(6).fill(null));
  expect(networkRules(["localhost:5432", "http://127.0.0.1:4873/"])).toMatchObject({ hosts: [], ports: [5432, 4873] });
});

test("S-54 the operator's registries are found, and their settings lose every credential that is not passed by name", () => {
  const home = temporaryDirectory();
  const files = {
    ".npmrc":
      "\ufeffregistry = https://npm.test/\r\n@acme:registry=https://u:SECRET@scoped.test:8443/\r\n; registry=https://old.test\r\n//npm.test/:_authToken=SECRET\r\n//a.test/:_authToken=${NAMED}\r\n//b.test/:_authToken=${OTHER}\r\n_auth=SECRET\r\nproxy=http://SECRET.test\r\n",
    ".yarnrc.yml":
      'npmRegistryServer: "https://yarn.test"\nnpmAuthToken: SECRET\nnpmScopes:\n  acme:\n    npmAuthIdent: SECRET\n    npmRegistryServer: https://yarn-scope.test\n',
    ".config/pip/pip.conf":
      "[global]\nindex-url: https://u:SEC@RET@pip.test/simple\nextra-index-url =\n    https://SECRET@pip2.test/simple\nproxy = http://SECRET.test\n",
    ".config/uv/uv.toml": '[[index]]\nurl = "https://u:SECRET@uv.test/simple"\n',
    ".cargo/config.toml":
      '[registries.acme]\nindex = "sparse+https://cargo.test/"\ntoken = "SECRET"\n[env]\nA = "SECRET"\n',
    ".config/go/env": "GOPROXY=https://u:SECRET@go.test,direct\nGOFLAGS=SECRET\n",
    ".m2/settings.xml":
      '<settings xmlns="http://maven.apache.org/"><servers><server><id>a</id><password>SECRET</password></server></servers><mirrors><mirror><url>https://maven.test/</url></mirror></mirrors><profiles><profile><properties><p>SECRET</p></properties></profile></profiles></settings>',
    ".gemrc": "---\n:sources:\n- https://SECRET@gems.test/\n:key: SECRET\n",
    ".bundle/config": '---\nBUNDLE_MIRROR__ALL: "https://bundle.test"\nBUNDLE_GEMS__TEST: "SECRET"\n',
    ".condarc": "channels:\n  - https://conda.test/t/SECRET/main\n",
  };
  for (const [name, text] of Object.entries(files)) plant(join(home, name), text);
  const found = registrySettings({ PATH: "", UV_INDEX_URL: "https://u:SECRET@variable.test", OTHER: "SECRET" }, home, [
    "NAMED",
  ]);
  const hosts = "npm scoped yarn yarn-scope pip pip2 uv cargo maven gems bundle conda go variable".split(" ");
  expect(found.urls.map(hostEntry).filter((host) => host.includes(".test"))).toEqual(
    hosts.map((name) => `${name}.test${name === "scoped" ? ":8443" : ""}`),
  );
  expect(JSON.stringify([found.files, found.env])).not.toMatch(/SECRET|RET@|OTHER/);
  expect(found.files[".npmrc"]).toContain("//a.test/:_authToken=${NAMED}");
  expect(found.hide).toContain(join(home, ".npmrc"));
});

/** Seatbelt's precedence: the most specific operation that has a matching rule decides, and of its rules the last. */
function seatbeltAllows(profile, operation, target) {
  const rules = profile.split("\n").flatMap((line) => {
    const [, action, operations, filters] = /^\((allow|deny) ([^()]*)(.*)\)$/.exec(line) ?? [];
    const tests = [...(filters ?? "").matchAll(/\((subpath|literal|remote ip|global-name) "(.*?)"\)/g)];
    const matches =
      !filters ||
      tests.some(([, kind, value]) => target === value || (kind === "subpath" && target.startsWith(`${value}/`)));
    return action && matches
      ? operations
          .trim()
          .split(" ")
          .map((name) => ({ action, name }))
      : [];
  });
  const specificity = ({ name }) => {
    if (name === operation) return Infinity;
    if (name === "default") return 0;
    return name.endsWith("*") && operation.startsWith(name.slice(0, -1)) ? name.length : -1;
  };
  const best = Math.max(...rules.map(specificity));
  return rules.findLast((rule) => specificity(rule) === best).action === "allow";
}

test("S-31 the model of Seatbelt finds the fault in a profile that denies by name and allows by wildcard", () => {
  const profile =
    '(allow default)\n(deny file-read-data (subpath "/Users"))\n(allow file-read* (subpath "/Users/a/work"))';
  expect(seatbeltAllows(profile, "file-read-data", "/Users/a/work/file")).toBe(false);
});

test("S-31 by Seatbelt's precedence, the profile allows the work and denies the rest", () => {
  const home = temporaryDirectory();
  const [secret, tool, token, work] = ["secret", "tools/tool", "tools/token", "state/work/file"].map((name) =>
    plant(join(home, name)),
  );
  const files = { read: [join(home, "tools")], write: [join(home, "state/work")], hide: [home, token] };
  const profile = seatbeltProfile(fileRules(files), [5432]);
  const can = (target) =>
    ["file-read-data", "process-exec", "file-write-data", "network-outbound"].filter((one) =>
      seatbeltAllows(profile, one, target),
    );
  const tmp = realpathSync("/tmp");
  expect(
    [secret, token, "/srv/project/.env", "/etc/shadow", "/dev/ttys001", "/var/run/docker.sock"].flatMap(can),
  ).toEqual([]);
  expect([tool, "/usr/bin/git"].map(can)).toEqual(Array(2).fill(["file-read-data", "process-exec"]));
  expect(can(work)).toHaveLength(4);
  expect(can(join(tmp, crypto.randomUUID()))).toEqual(["file-read-data", "process-exec", "file-write-data"]);
  expect(
    ["localhost:5432", "localhost:8788", "example.com:443"].map((one) =>
      seatbeltAllows(profile, "network-outbound", one),
    ),
  ).toEqual([true, false, false]);
  const services = ["SecurityServer", "trustd.agent", "coreservices.launchservicesd", "pasteboard.1"];
  expect(services.map((name) => seatbeltAllows(profile, "mach-lookup", `com.apple.${name}`))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(seatbeltAllows(profile, "file-read-metadata", home)).toBe(true);
});
