/** A user job that starts the router at login, and again within a minute if it has died. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { stablePath } from "@superagent/herdr-workers";
import { ownProgram } from "../router/process.ts";
import { saveNetworkVariables } from "../settings/network.ts";
import { type Env, statePaths } from "../state.ts";
import { print } from "../terminal.ts";

export interface Job {
  files: Record<string, string>;
  enable: string[][];
  disable: string[];
  advice: string;
}

export function describeJob(platform: string, env: Env, program: string[]): Job {
  const home = env.HOME ?? homedir();
  const argv = [...program.map(stablePath), "start", "--unless-stopped"];
  // A job's own PATH holds neither the agent nor gh. Secrets stay out: a unit file is no place for them.
  const PATH = [...new Set([...(env.PATH ?? "").split(delimiter), dirname(program[0] ?? "")].map(stablePath))]
    .filter(isAbsolute)
    .join(delimiter);
  const variables = Object.entries({
    PATH,
    PI_SUPERAGENT_STATE: statePaths(env).directory,
    LANG: env.LANG ?? "C.UTF-8",
    // The sockets of herdr and the login of gh are found by it.
    ...(env.XDG_CONFIG_HOME && { XDG_CONFIG_HOME: env.XDG_CONFIG_HOME }),
  });

  if (platform === "darwin") {
    const string = (text: string) => `<string>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</string>`;
    const file = join(home, "Library/LaunchAgents/superagent.plist");
    const plist = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
  <key>Label</key><string>superagent</string>
  <key>ProgramArguments</key><array>${argv.map(string).join("")}</array>
  <key>EnvironmentVariables</key><dict>${variables.map(([name, value]) => `<key>${name}</key>${string(value)}`).join("")}</dict>
  <key>RunAtLoad</key><true/>
  <key>StartInterval</key><integer>60</integer>
  <key>AbandonProcessGroup</key><true/>
</dict></plist>
`;
    const domain = `gui/${process.getuid?.()}`;
    return {
      files: { [file]: plist },
      enable: [["launchctl", "bootstrap", domain, file]],
      disable: ["launchctl", "bootout", `${domain}/superagent`],
      advice: "",
    };
  }

  const word = (text: string) => JSON.stringify(text).replaceAll("%", "%%");
  const folder = join(env.XDG_CONFIG_HOME ?? join(home, ".config"), "systemd/user");
  const service = `[Unit]
Description=Start superagent unless it runs or was stopped

[Service]
Type=oneshot
ExecStart=${argv.map((arg) => word(arg).replaceAll("$", "$$$$")).join(" ")}
${variables.map(([name, value]) => `Environment=${word(`${name}=${value}`)}`).join("\n")}
# The router and its workers outlive this command.
KillMode=process
SuccessExitStatus=2 3
`;
  const timer =
    "[Unit]\nDescription=Keep superagent running\n\n[Timer]\nOnActiveSec=1\nOnUnitInactiveSec=60\nAccuracySec=5\n\n[Install]\nWantedBy=timers.target\n";
  const systemctl = (...args: string[]) => ["systemctl", "--user", ...args];
  return {
    files: { [join(folder, "superagent.service")]: service, [join(folder, "superagent.timer")]: timer },
    enable: [systemctl("daemon-reload"), systemctl("enable", "--now", "superagent.timer")],
    disable: systemctl("disable", "--now", "superagent.timer"),
    advice: "To keep it running while you are logged out, run: loginctl enable-linger",
  };
}

export function service(action: "install" | "uninstall"): void {
  const { files, enable, disable, advice } = describeJob(process.platform, process.env, ownProgram());
  const run = ([command = "", ...args]: string[]) => spawnSync(command, args, { encoding: "utf8" });
  const wasInstalled = Object.keys(files).some((file) => existsSync(file));
  const remove = () => Object.keys(files).map((file) => rmSync(file, { force: true }));
  if (wasInstalled) run(disable);
  if (action === "uninstall") {
    remove();
    print(
      wasInstalled
        ? "Removed the job. A running router keeps running until `superagent stop`."
        : "No job was installed.",
    );
    return;
  }
  const saved = saveNetworkVariables(process.env);
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  for (const command of enable) {
    const { status, stderr, error } = run(command);
    if (status === 0) continue;
    remove();
    throw new Error(
      `\`${command.join(" ")}\` failed: ${error?.message ?? stderr.trim()}\nWithout a user service manager, have cron run \`superagent start --unless-stopped\` every minute.`,
    );
  }
  print(
    `Installed ${Object.keys(files).join(" and ")}.`,
    "The job does not see your shell's variables: settings and API keys belong in config.env.",
    ...(saved.length > 0 ? [`So ${saved.join(" and ")} from this shell now stand there too.`] : []),
    advice,
  );
}
