// AO core with its default settings, but for notifiers: by default it calls an outside service.
import { createLifecycleManager, createPluginRegistry, createSessionManager, loadConfig } from "@composio/ao-core";
import agent from "@composio/ao-plugin-agent-claude-code";
import runtime from "@composio/ao-plugin-runtime-tmux";
import scm from "@composio/ao-plugin-scm-github";
import tracker from "@composio/ao-plugin-tracker-github";
import workspace from "@composio/ao-plugin-workspace-worktree";

const config = loadConfig(process.argv[2]);
if (config.defaults.notifiers.length > 0 || Object.values(config.notificationRouting).flat().length > 0)
  throw new Error("A notifier is still set.");
const registry = createPluginRegistry();
for (const plugin of [agent, runtime, scm, tracker, workspace]) registry.register(plugin);
const sessionManager = createSessionManager({ config, registry });
createLifecycleManager({ config, registry, sessionManager }).start();
process.on("message", (issueId) => sessionManager.spawn({ projectId: "widgets", issueId }).catch(console.error));
process.send("ready");
