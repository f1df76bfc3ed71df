export interface TabRequest {
  /** People's text, with no control characters. */
  label: string;
  /** Letters, digits and dashes by which the tab is found again, whatever a person renames it to. */
  tag: string;
  argv: string[];
  cwd: string;
}

/** Somewhere to run a program: a terminal multiplexer, or the background. */
export interface Tabs {
  name: "herdr" | "tmux" | "headless";
  open(request: TabRequest): Promise<void>;
  list(): Promise<{ id: string; tag: string }[]>;
  /** A tab that is gone already is no error. */
  close(id: string): Promise<void>;
  /** Brings a tab to the front. Returns the command that takes a person's terminal there, if one is needed. */
  focus(id: string): Promise<string[] | null>;
}

export type Env = Record<string, string | undefined>;

/** This process may start the multiplexer's server, and every later tab inherits the server's environment. */
export function withoutSecrets(env: Env): Env {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) =>
      /^(PATH|HOME|USER|LOGNAME|SHELL|TERM|LANG|LC_\w+|TZ|TMUX|TMUX_TMPDIR|XDG_CONFIG_HOME)$/.test(name),
    ),
  );
}
