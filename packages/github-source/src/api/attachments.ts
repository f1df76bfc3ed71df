/** The headers with which to fetch one of GitHub's attachments. Null for any other address. */
export async function attachmentHeaders(
  { origin, hostname, pathname, protocol }: URL,
  site: string,
  token: () => Promise<string>,
): Promise<Record<string, string> | null> {
  if (origin === site && /^\/(user-attachments\/assets|storage\/user|[^/]+\/[^/]+\/assets)\//.test(pathname))
    return { authorization: `Bearer ${await token()}` };
  const needsNoToken = protocol === "https:" && /^(private-)?user-images\.githubusercontent\.com$/.test(hostname);
  return needsNoToken ? {} : null;
}
