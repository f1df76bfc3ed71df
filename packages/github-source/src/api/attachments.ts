export const ATTACHMENT_PATHS =
  /^\/(user-attachments\/(assets|files)|storage\/user|[^/]+\/[^/]+\/(assets|files\/\d+))\//;

/** The headers with which to fetch one of GitHub's attachments. Null for any other address. */
export async function attachmentHeaders(
  { origin, hostname, pathname, protocol }: URL,
  site: string,
  token: () => Promise<string>,
): Promise<Record<string, string> | null> {
  if (origin === site && ATTACHMENT_PATHS.test(pathname)) return { authorization: `Bearer ${await token()}` };
  const needsNoToken = protocol === "https:" && /^(private-)?user-images\.githubusercontent\.com$/.test(hostname);
  return needsNoToken ? {} : null;
}
