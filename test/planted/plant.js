// Loaded before tsx, it alters one source file on its way in. PLANTED holds the file, a pattern and its replacement.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

if (isMainThread) register(import.meta.url);

export async function load(url, context, next) {
  const loaded = await next(url, context);
  const [file, pattern, replacement] = JSON.parse(process.env.PLANTED);
  if (!url.endsWith(file)) return loaded;
  const source = String(loaded.source).replace(new RegExp(pattern, "s"), replacement);
  if (source === String(loaded.source)) throw new Error(`PLANTING FAILED: ${file} no longer holds ${pattern}`);
  return { ...loaded, source };
}
