/**
 * The API of the server that a repository's address names. Undefined for github.com, and for an address that names no
 * server: `owner/name`, or an SSH alias such as `work` or `github.com-work`.
 */
export function apiUrlFor(address: string): string | undefined {
  const [, scheme = "https://", webHost] = /^(https?:\/\/)(?:[^@/]+@)?([^/]+)/i.exec(address) ?? [];
  const sshHost = /^(?:ssh:\/\/(?:[\w.-]+@)?|[\w.-]+@)([\w-]+\.[\w.-]+)/.exec(address)?.[1];
  const name = (webHost ?? sshHost)?.toLowerCase();
  if (!name || /(^|\.)github\.com(:\d+|[-_][\w-]+)?$/.test(name)) return undefined;
  // With data residency, the API has a host of its own.
  const tenant = /([\w-]+\.ghe\.com)$/.exec(name)?.[1];
  return tenant ? `https://api.${tenant}` : `${scheme}${name}/api/v3`;
}
