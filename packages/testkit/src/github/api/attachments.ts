/** What people drag into a comment in a private repository. */
import { randomUUID } from "node:crypto";
import type { Grant } from "../credentials.ts";
import type { Site } from "./json.ts";

interface Attachment {
  mediaType: string;
  content: Buffer;
}

export class Attachments {
  private readonly byPath = new Map<string, Attachment>();
  private readonly bySignature = new Map<string, Attachment>();

  constructor(private readonly site: Site) {}

  /** Without a name it is a PNG. Gives its address. */
  add(content: Buffer, name?: string): string {
    const id = this.byPath.size + 1;
    const path = `/user-attachments/${name ? `files/${id}/${encodeURIComponent(name)}` : `assets/${id}`}`;
    this.byPath.set(path, { content, mediaType: name ? "application/octet-stream" : "image/png" });
    return this.site.url + path;
  }

  /** Its own address serves only a classic token. A signed address serves anyone. */
  download(url: URL, grant: Grant | undefined): Attachment | undefined {
    if (url.pathname.startsWith("/signed/")) return this.bySignature.get(url.searchParams.get("jwt") ?? "");
    return grant?.kind === "classic" ? this.byPath.get(url.pathname) : undefined;
  }

  /** Renders only a text's images. Those attached here get signed addresses, given a repository as the context. */
  render(markdown: string, hasContext: boolean): string {
    const images = [...markdown.matchAll(/!\[[^\]]*\]\(<?([^)>]+)>?\)/g)].map(([, address = ""]) => {
      const attachment = this.byPath.get(address.replace(this.site.url, ""));
      if (!hasContext || attachment?.mediaType !== "image/png") return `<img src="${address}">`;
      const signature = randomUUID();
      this.bySignature.set(signature, attachment);
      return `<img src="${this.site.url}/signed/image.png?v=1&amp;jwt=${signature}">`;
    });
    return `<p>${images.join("")}</p>`;
  }
}
