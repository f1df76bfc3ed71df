import { readFile } from "node:fs/promises";

export const PAGE = `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>superagent</title><link rel="icon" href="/icon.svg"><link rel="stylesheet" href="/page.css">
<script type="module" src="/page.js"></script><body><noscript>The panel needs JavaScript.</noscript></body></html>`;

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="4" fill="#4657d9"/><path d="m4 8.5 3 3 5-7" fill="none" stroke="#fff" stroke-width="2"/></svg>`;

export function builtAsset(name: "page.js" | "page.css"): Promise<string> {
  return readFile(new URL(`../dist/${name}`, import.meta.url), "utf8");
}
