/** Tells any agent of the skills that it has: the base branch's, and the operator's (S-87). */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Profile } from "@superagent/engine";
import type { Workspace } from "./workspace/workspace.ts";

const MOST_SKILLS = 100;
/** The Agent Skills specification's limit. */
const LONGEST_DESCRIPTION = 1024;

interface Skill {
  file: string;
  text: string;
}

function describeSkill({ file, text }: Skill): string | null {
  const [, header = ""] = /^\uFEFF?---\n(.*?)\n---/s.exec(text.replaceAll("\r\n", "\n")) ?? [];
  const [, description] = /^description:[ \t]*(?:[>|][-+]?)?(.*(?:\n(?:[ \t].*|$))*)/m.exec(header) ?? [];
  if (!description?.trim() || /^disable-model-invocation: *true/m.test(header)) return null;
  return `- ${file}: ${description.replace(/\s+/g, " ").trim().slice(0, LONGEST_DESCRIPTION)}`;
}

async function operatorSkills({ settings: { agent, skills = [] } }: Workspace): Promise<Skill[]> {
  // pi is given these on its command line.
  const files = agent === "pi" ? [] : skills.map((path) => (path.endsWith(".md") ? path : join(path, "SKILL.md")));
  return Promise.all(files.map(async (file) => ({ file, text: await readFile(file, "utf8").catch(() => "") })));
}

async function baseSkills(workspace: Workspace): Promise<Skill[]> {
  const found = (await workspace.copyBaseSkills()).matchAll(/([^\0]+)\0([^\0]*)\0/g);
  return [...found].map(([, path = "", text = ""]) => ({ file: join(workspace.site.workspace, path), text }));
}

/** Empty where there are none. */
export async function describeSkills(workspace: Workspace, { agentsWroteBase }: Profile): Promise<string> {
  const skills = [...(await operatorSkills(workspace)), ...(agentsWroteBase ? [] : await baseSkills(workspace))];
  const lines = skills.flatMap((skill) => describeSkill(skill) ?? []).slice(0, MOST_SKILLS);
  if (lines.length === 0) return "";
  return `## Skills\n\nWhen one of these fits your task, read its file and follow it. Paths in it start from its folder.\n\n${lines.join("\n")}`;
}
