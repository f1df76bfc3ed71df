import type { Handler } from "./handler.ts";

export const dismiss: Handler<"dismiss"> = {
  part: "workers",
  async run({ assignment, when }, { handles }, { signal }) {
    handles.cancelLaunch(assignment);
    const handle = await handles.get(assignment, signal);
    await handle.dismiss(when);
    return null;
  },
};
