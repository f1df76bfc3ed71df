/** The package registries that the operator uses, and their settings without the credentials. */
import { readFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import * as toml from "smol-toml";
import which from "which";
import { realPath } from "../files/rules.ts";

type Env = Record<string, string | undefined>;

/** Where each common language's package manager goes when nothing else is set. */
export const DEFAULT_REGISTRIES = [
  "registry.npmjs.org registry.yarnpkg.com repo.yarnpkg.com jsr.io npm.jsr.io",
  // Node's headers, for native addons.
  "nodejs.org",
  "pypi.org files.pythonhosted.org conda.anaconda.org repo.anaconda.com",
  "index.crates.io static.crates.io static.rust-lang.org",
  "proxy.golang.org sum.golang.org",
  "repo.maven.apache.org repo1.maven.org plugins.gradle.org plugins-artifacts.gradle.org services.gradle.org",
  "rubygems.org index.rubygems.org api.nuget.org repo.packagist.org repo.hex.pm builds.hex.pm pub.dev",
].flatMap((hosts) => hosts.split(" "));

export interface RegistrySettings {
  urls: string[];
  /** For the command's home directory, by their paths in it. */
  files: Record<string, string>;
  env: Record<string, string>;
  /** Certificates and the like, to which the settings refer. */
  read: string[];
  /** The files that were read. They may hold credentials, and some lie in a toolchain or in `/etc`. */
  hide: string[];
}

const VARIABLES =
  /^((npm|pnpm)_config_(registry|cafile|nodedir|disturl)|YARN_(NPM_REGISTRY_SERVER|REGISTRY)|COREPACK_NPM_REGISTRY|PIP_((EXTRA_)?INDEX_URL|FIND_LINKS|TRUSTED_HOST|CERT)|UV_(DEFAULT_INDEX|INDEX|(EXTRA_)?INDEX_URL|NATIVE_TLS)|GO(PROXY|SUMDB|NOSUMDB|PRIVATE|NOPROXY)|CARGO_REGISTRIES_\w+_INDEX|RUSTUP_DIST_SERVER)$/i;

const NPM_KEYS =
  /^((@[^:]+:)?registry|ca(file|\[\])?|strict-ssl|nodedir|disturl|[\w-]*mirror|ignore-scripts|audit|fund|update-notifier|min(imum)?-release-age|legacy-peer-deps)$/;
const PIP_KEYS = /^((extra[-_])?index[-_]url|find[-_]links|trusted[-_]host|cert|timeout)$/;
const TOML_KEYS = ["source", "registries", "registry", "index", "index-url", "extra-index-url", "native-tls"];
const URL_PATTERN = /https?:\/\/[^\s"'<>,|]+/g;
const VARIABLE_REFERENCE = /\$\{(?:env\.)?(\w+)[^}]*\}/g;

function readText(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file)).replace(/\r\n?/g, "\n");
  } catch {
    // Most of these files exist on few machines.
    return "";
  }
}

function withoutLogins(text: string): string {
  return text.replace(/(:\/\/)[^\s/"']*@/g, "$1");
}

/** The settings of an INI file whose keys are wanted, each with its continuation lines; and its section headers. */
function iniSettings(text: string, isWanted: (key: string, value: string) => boolean): string[] {
  const settings = text.replace(/^\s*[#;].*$/gm, "").split(/\n(?![ \t]+[^\s=]+(?:\n|$))/);
  return settings
    .map((setting) => setting.trim())
    .filter((setting) => {
      const [, key = "", value = ""] = /^(.*?)\s*(?:=|:\s)\s*(.*)$/s.exec(setting) ?? [];
      return /^\[.*\]$/.test(setting) || isWanted(key, value);
    });
}

/** pip refuses a file with a section or key twice, so several files are merged, the later winning. */
function pipSettings(texts: string[]): string {
  const sections = new Map<string, Map<string, string>>();
  let section = new Map<string, string>();
  for (const line of texts.flatMap((text) => iniSettings(text, (key) => PIP_KEYS.test(key)))) {
    if (!line.startsWith("[")) section.set(line.replace(/\s*[=:].*/s, "").replaceAll("_", "-"), line);
    else {
      section = sections.get(line) ?? new Map();
      sections.set(line, section);
    }
  }
  return [...sections].flatMap(([header, lines]) => (lines.size > 0 ? [header, ...lines.values()] : [])).join("\n");
}

function tomlSettings(texts: string[]): string {
  const settings = texts.flatMap((text) => {
    try {
      return Object.entries(toml.parse(text)).filter(([key]) => TOML_KEYS.includes(key));
    } catch {
      // The package manager itself cannot use it either.
      return [];
    }
  });
  const json = JSON.stringify(Object.fromEntries(settings), (key, value) =>
    /token|password|credential|secret/.test(key) ? undefined : value,
  );
  return toml.stringify(JSON.parse(json)).trim();
}

/** Maven's mirrors and repositories, and the logins whose password is a variable that the command gets. */
function mavenSettings(text: string, isPassed: (value: string) => boolean): string {
  const elements = (name: string, within = text.replace(/<!--.*?-->/gs, "")): string[] =>
    within.match(new RegExp(`<${name}>.*?</${name}>`, "gs")) ?? [];
  const servers = elements("server").filter((server) => isPassed(elements("password", server).join()));
  const profiles = elements("profiles").map((all) => all.replace(/<properties>.*?<\/properties>/gs, ""));
  const kept = [...elements("mirrors"), ...profiles, ...elements("activeProfiles")].join("\n");
  return kept && `<settings>\n${kept}\n<servers>${servers.join("")}</servers>\n</settings>`;
}

/** The top-level YAML settings whose keys match, without the lines below them that hold credentials. */
function yamlSettings(text: string, keys: RegExp, isPassed: (value: string) => boolean): string {
  const lines = text
    .split(/\n(?=[\w:"'])/)
    .filter((setting) => keys.test(setting))
    .flatMap((setting) => setting.split("\n"));
  return lines
    .filter((line) => line.trim() && !/^\s*#/.test(line) && (!/auth\w*:/i.test(line) || isPassed(line)))
    .join("\n");
}

/**
 * Reads the settings of npm, pnpm, Yarn, pip, uv, Cargo, Go, Maven, RubyGems, Bundler and conda. A credential is kept
 * only if it is written as a reference to one of the variables in `passed`, as `_authToken=${NPM_TOKEN}` is.
 */
export function registrySettings(env: Env, home: string, passed: string[]): RegistrySettings {
  const sources: string[] = [];
  const read = (...paths: (string | undefined)[]) =>
    paths.flatMap((path) => {
      const text = path && readText(path);
      if (text) sources.push(path);
      return text || [];
    });
  const isPassed = (value: string) => {
    const names = [...value.matchAll(VARIABLE_REFERENCE)].map(([, name = ""]) => name);
    return names.length > 0 && names.every((name) => passed.includes(name));
  };
  const npmVariable = (name: string) => env[`npm_config_${name}`] ?? env[`NPM_CONFIG_${name.toUpperCase()}`];
  const config = env.XDG_CONFIG_HOME ?? join(home, ".config");
  const macConfig = join(home, "Library/Application Support");
  const node = which.sync("node", { path: env.PATH, nothrow: true }) ?? process.execPath;
  const npmPrefixes = npmVariable("prefix")
    ? [npmVariable("prefix") ?? ""]
    : [node, realPath(node)].map((file) => dirname(dirname(file)));
  const cargo = env.CARGO_HOME ?? join(home, ".cargo");

  // Each list has the weakest file first.
  const npm = read(
    "/etc/npmrc",
    ...npmPrefixes.map((prefix) => join(prefix, "etc/npmrc")),
    npmVariable("globalconfig"),
    join(config, "pnpm/rc"),
    npmVariable("userconfig") ?? join(home, ".npmrc"),
  );
  const pip = read(
    "/etc/xdg/pip/pip.conf",
    "/etc/pip.conf",
    join(home, ".pip/pip.conf"),
    join(config, "pip/pip.conf"),
    join(macConfig, "pip/pip.conf"),
    env.PIP_CONFIG_FILE,
  );
  const go = read(env.GOENV ?? join(config, "go/env"), join(macConfig, "go/env"));
  const npmLines = iniSettings(
    npm.join("\n"),
    (key, value) =>
      NPM_KEYS.test(key) ||
      (/(^|:)(_auth|_authToken|_password)$/.test(key) && isPassed(value)) ||
      key.endsWith(":username"),
  );
  const all = {
    ".npmrc": npmLines.join("\n"),
    ".yarnrc": yamlSettings(read(join(home, ".yarnrc")).join(), /^"?(@[^:]+:)?registry\b/, isPassed),
    ".yarnrc.yml": yamlSettings(
      read(join(home, ".yarnrc.yml")).join(),
      /^npm(RegistryServer|Scopes|Auth\w+):/,
      isPassed,
    ),
    ".config/pip/pip.conf": pipSettings(pip),
    ".config/uv/uv.toml": tomlSettings(read("/etc/uv/uv.toml", env.UV_CONFIG_FILE ?? join(config, "uv/uv.toml"))),
    ".cargo/config.toml": tomlSettings(read(join(cargo, "config.toml"), join(cargo, "config"))),
    ".m2/settings.xml": mavenSettings(read(join(home, ".m2/settings.xml")).join(), isPassed),
    ".gemrc": yamlSettings(read(join(home, ".gemrc")).join(), /^:?sources:/, isPassed),
    ".bundle/config": yamlSettings(read(join(home, ".bundle/config")).join(), /^BUNDLE_MIRROR__/, isPassed),
    ".condarc": yamlSettings(
      read(join(home, ".condarc")).join(),
      /^(channels|channel_alias|default_channels|custom_channels):/,
      isPassed,
    ).replace(/\/t\/[\w-]+/g, ""),
  };
  // A variable that stands for an address is filled in, since the command may not get it.
  const expand = (text: string) =>
    text.replace(VARIABLE_REFERENCE, (reference, name: string) =>
      /^https?:\/\//.test(env[name] ?? "") ? (env[name] ?? "") : reference,
    );
  const files = Object.entries(all).flatMap(([name, text]) =>
    text ? [[name, `${withoutLogins(expand(text))}\n`] as const] : [],
  );
  const goVariables = iniSettings(go.join("\n"), () => true).map((line) => line.split(/=(.*)/s));
  const variables = [...goVariables, ...Object.entries(env)].flatMap(([name = "", value]) =>
    value && VARIABLES.test(name) ? [[name, withoutLogins(value)] as const] : [],
  );

  const texts = [...files, ...variables].map(([, text]) => text);
  const paths = [
    ...texts.flatMap((text) =>
      [...text.matchAll(/^(?:cafile|nodedir|cert|find[-_]links)\s*=\s*(.*)$/gm)].map(([, path = ""]) => path),
    ),
    ...variables.map(([, value]) => value),
  ];
  return {
    urls: texts.flatMap((text) => text.match(URL_PATTERN) ?? []),
    files: Object.fromEntries(files),
    env: Object.fromEntries(variables),
    read: paths.filter((path) => isAbsolute(path)),
    hide: sources,
  };
}
