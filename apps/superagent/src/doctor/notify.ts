import { healthEvent, messageOf, SetupError } from "@superagent/engine";
import { runNotifyCommand } from "../router/notify.ts";
import type { Configuration } from "../settings/load.ts";
import type { Report } from "./report.ts";

export async function checkNotify(report: Report, configuration: Configuration): Promise<void> {
  const command = configuration.settings.NOTIFY;
  if (!command) return;
  const event = { ...healthEvent({ failing: {}, setup: [] }, Date.now()), text: "A test by `superagent doctor`." };
  await report.check("NOTIFY", async () => {
    await runNotifyCommand(command, configuration, event, new AbortController().signal).catch((error: unknown) => {
      throw new SetupError(messageOf(error), "Correct PI_SUPERAGENT_NOTIFY.");
    });
    return "took a test event";
  });
}
