import { useEffect, useState } from "preact/hooks";

const REFRESH_GAP_MS = 300;

// The key comes in the fragment, which no server or log sees, and leaves the address bar at once.
function takeKey(): void {
  const given = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!given) return;
  localStorage.setItem("key", given);
  history.replaceState(null, "", location.pathname + location.search);
}
takeKey();
addEventListener("hashchange", takeKey);

export class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

async function request(path: string, body?: object): Promise<Response> {
  const headers = { "x-superagent-request": "1", authorization: `Bearer ${localStorage.getItem("key")}` };
  const response = await fetch(
    `/api/${path}`,
    body ? { headers, method: "POST", body: JSON.stringify(body) } : { headers },
  );
  if (!response.ok) throw new Refused(response.status, (await response.json()).error);
  return response;
}

export async function api<T>(path: string, body?: object): Promise<T> {
  return (await request(path, body)).json();
}

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Calls back after each change, and when the connection comes or goes. */
async function follow(changed: () => void, isWanted: () => boolean): Promise<void> {
  while (isWanted()) {
    try {
      const reader = (await request("changes")).body?.getReader();
      while (reader && isWanted() && !(await reader.read()).done) {
        changed();
        await pause(REFRESH_GAP_MS);
      }
      await reader?.cancel();
    } catch {
      changed();
    }
    await pause(1000);
  }
}

/** The result of `load`, kept up to date. After a failure the last result stays, beside the error. */
export function useLive<T>(load: () => Promise<T>, inputs: unknown[]): { value?: T; error?: Error } {
  const [state, setState] = useState<{ value?: T; error?: Error }>({});
  const [version, setVersion] = useState(0);
  useEffect(() => {
    let wanted = true;
    const changed = () => setVersion((before) => before + 1);
    void follow(changed, () => wanted);
    // Times such as "2 min ago" change by themselves.
    const timer = setInterval(changed, 15_000);
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, []);
  const [order] = useState({ asked: 0, shown: 0 });
  useEffect(() => {
    const mine = ++order.asked;
    const show = (update: typeof state) => {
      if (mine < order.shown) return;
      order.shown = mine;
      setState(({ value }) => ({ value, ...update }));
    };
    load().then(
      (value) => show({ value }),
      (error: Error) => show({ error }),
    );
  }, [version, ...inputs]);
  return state;
}
