/** Helpers for writing records as GitHub's JSON, with every field that GitHub's API description requires. */

export const NO_SHA = "0".repeat(40);

/** The stand-in's addresses, and its accounts' ids. */
export interface Site {
  url: string;
  apiUrl: string;
  userId(login: string): number;
}

export function stamp(at: number | null): string | null {
  return at === null ? null : `${new Date(at).toISOString().slice(0, 19)}Z`;
}

export function links(base: string, names: string): Record<string, string> {
  return Object.fromEntries(names.split(" ").map((name) => [`${name}_url`, `${base}/${name}`]));
}

export function hrefs(base: string, names: string): object {
  return Object.fromEntries(names.split(" ").map((name) => [name, { href: `${base}/${name}` }]));
}

export function each<T>(names: string, value: T): Record<string, T> {
  return Object.fromEntries(names.split(" ").map((name) => [name, value]));
}
