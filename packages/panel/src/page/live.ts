/** Keeps what a page shows up to date. */
import { useEffect, useState } from "preact/hooks";
import { request, sleep } from "./api.ts";

const REFRESH_GAP_MS = 300;
/** Pages also refresh by the clock: it shows that the router still answers, and "2 min ago" changes by itself. */
const HEARTBEAT_MS = 5000;

const loaders = new Set<() => void>();
const otherTabs = new BroadcastChannel("changes");

export function refresh(): void {
  for (const load of loaders) load();
}

function onChange(): void {
  if (!document.hidden) refresh();
}

async function followStream(): Promise<never> {
  const announce = (): void => {
    otherTabs.postMessage(null);
    onChange();
  };
  for (;;) {
    try {
      const reader = (await request("changes")).body?.getReader();
      while (reader && !(await reader.read()).done) announce();
    } catch {
      // The loads that follow meet the same failure, and show it.
    }
    announce();
    await sleep(1000);
  }
}

// A browser opens at most six connections to one address. So only the tab with the lock holds a stream, and tells the others.
void navigator.locks.request("changes", followStream);
otherTabs.onmessage = onChange;
document.addEventListener("visibilitychange", onChange);
addEventListener("online", refresh);
setInterval(refresh, HEARTBEAT_MS);

export interface Live<T> {
  value?: T;
  /** When the value was loaded. */
  at?: number;
  error?: Error;
}

/** The result of `load`, kept up to date with one load at a time. After a failure the last result stays, beside the error. */
export function useLive<T>(load: () => Promise<T>, inputs: unknown[]): Live<T> {
  const [state, setState] = useState<Live<T>>({});
  useEffect(() => {
    let isLoading = false;
    let isStale = false;
    async function reload(): Promise<void> {
      isStale = true;
      if (isLoading) return;
      isLoading = true;
      while (isStale && loaders.has(reload)) {
        isStale = false;
        const result = await load().then(
          (value) => ({ value, at: Date.now(), error: undefined }),
          (error: Error) => ({ error }),
        );
        if (loaders.has(reload)) setState((before) => ({ ...before, ...result }));
        await sleep(REFRESH_GAP_MS);
      }
      isLoading = false;
    }
    loaders.add(reload);
    void reload();
    return () => void loaders.delete(reload);
  }, inputs);
  return state;
}
