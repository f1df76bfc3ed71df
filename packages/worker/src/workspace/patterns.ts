import picomatch from "picomatch";

/**
 * Patterns as in `.gitignore`: one with no slash before its end matches at any depth, a folder stands for all in it, and
 * `!` makes an exception. Braces work too.
 */
export function matcher(patterns: string[]): (path: string) => boolean {
  const anyOf = (given: string[]) => {
    const globs = given.flatMap((pattern) => {
      const name = pattern.replace(/\/+$/, "");
      const glob = name.includes("/") ? name.replace(/^\.?\//, "") : `**/${name}`;
      return [glob, `${glob}/**`];
    });
    return picomatch(globs.filter(Boolean), { dot: true });
  };
  const isIncluded = anyOf(patterns.filter((pattern) => !pattern.startsWith("!")));
  const isExcluded = anyOf(patterns.flatMap((pattern) => (pattern.startsWith("!") ? pattern.slice(1) : [])));
  return (path) => isIncluded(path) && !isExcluded(path);
}
