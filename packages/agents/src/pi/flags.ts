/** Nothing that a repository or an earlier agent left behind is loaded as code. */
export const NO_PLUGINS = ["--no-approve", "--no-extensions", "--no-skills", "--no-prompt-templates", "--no-mcp"];
