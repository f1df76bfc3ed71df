import * as z from "zod";
import { quoted } from "./config-file.ts";
import { PREFIX, settingShapes } from "./schema.ts";

export function describeSettings(): { name: string; fallback: string; meaning: string }[] {
  return Object.entries(settingShapes({}, "/")).map(([name, shape]) => ({
    name,
    fallback: shape instanceof z.ZodPrefault ? String(shape.def.defaultValue) : "",
    meaning: shape.description ?? "",
  }));
}

/** A `config.env` with the chosen values, and every other setting as a comment. */
export function configTemplate(chosen: Record<string, string | undefined>): string {
  const entries = describeSettings().map(({ name, fallback, meaning }) => {
    const value = chosen[name];
    return `# ${meaning.replaceAll("`", "")}.\n${value ? "" : "# "}${PREFIX}${name}=${quoted(value || fallback)}\n`;
  });
  const heading =
    "# superagent's settings. After a change, run: superagent restart\n# Other variables may stand here too, such as the agent's API key.\n";
  return [heading, ...entries].join("\n");
}
