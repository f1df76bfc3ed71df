import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, get } from "../api.ts";
import { ExternalLink } from "../format.tsx";
import { Counts, DiffLines, type FileDiff, parseDiff } from "./diff.tsx";
import { Fold } from "./fold.tsx";
import { Section, type SectionProps } from "./section.tsx";

const TIMEOUT_MS = 60_000;
const RETRY_MS = 15_000;
/** Files start open while the whole diff is this short. */
const OPEN_LINES = 300;

type Loaded = { files: FileDiff[] | null; cut: boolean } | { error: string };

async function loadDiff(id: string): Promise<Loaded> {
  try {
    const { diff, cut } = await get<{ diff: string | null; cut: boolean }>(`diff?id=${id}`, TIMEOUT_MS);
    return { files: diff === null ? null : parseDiff(diff), cut };
  } catch (error) {
    return { error: error instanceof ApiError ? error.message : "The router did not answer." };
  }
}

/** Each load costs a request of the forge's quota, so it is made only when `version` says that there may be a new commit. */
function useDiff(id: string, version: string): Loaded | undefined {
  const [loaded, setLoaded] = useState<Loaded>();
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let isWanted = true;
    void loadDiff(id).then((result) => {
      if (!isWanted) return;
      setLoaded(result);
      if ("error" in result) setTimeout(() => isWanted && setTries(tries + 1), RETRY_MS);
    });
    return () => {
      isWanted = false;
    };
  }, [id, version, tries]);
  return loaded;
}

function Files({ files }: { files: FileDiff[] }): JSX.Element {
  const isShort = files.flatMap(({ lines }) => lines).length <= OPEN_LINES;
  return (
    <div class="files">
      {files.map((file) => {
        const summary = (
          <>
            <span class="name">{file.name}</span>
            <span class="faint">{file.marks.join(", ")}</span>
            <Counts files={[file]} />
          </>
        );
        return (
          <Fold key={file.name} class="file" summary={summary} startsOpen={isShort}>
            <DiffLines lines={file.lines} numbered />
          </Fold>
        );
      })}
    </div>
  );
}

function PullDiff({ ticket, url }: SectionProps & { url: string }): JSX.Element {
  const pushes = ticket.timeline.filter(({ event }) => event === "pull.ready").length;
  const loaded = useDiff(encodeURIComponent(ticket.id), `${pushes} ${ticket.checks?.sha} ${ticket.ended}`);
  const link = <ExternalLink href={url}>See the pull request.</ExternalLink>;
  const without = (why: string) => (
    <Section title="Changes">
      <p class="faint">
        {why} {link}
      </p>
    </Section>
  );
  if (!loaded) return without("Fetching the diff…");
  if ("error" in loaded) return without(`The diff cannot be fetched just now, and is tried again: ${loaded.error}`);
  const { files, cut } = loaded;
  if (!files) return without("The diff is too large, or is not available.");
  if (files.length === 0) return without("No file is changed.");
  const note = (
    <>
      {files.length.toLocaleString()} {files.length === 1 ? "file" : "files"} <Counts files={files} />
    </>
  );
  return (
    <Section title="Changes" note={note}>
      <Files files={files} />
      {cut && <p class="faint">The diff is too large, and this is only its start. {link}</p>}
    </Section>
  );
}

export function Changes({ ticket }: SectionProps): JSX.Element | null {
  const pull = ticket.pull ?? (ticket.borrowsBranch ? ticket.thread : null);
  return pull && <PullDiff ticket={ticket} url={pull.url} />;
}
