/** What every page has: the router's condition, its problems, and the way to the other pages. */
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Banner } from "../banners.ts";
import type { StateView } from "../views.ts";
import { Action } from "./action.tsx";
import { ApiError, get } from "./api.ts";
import { Clamp, Output } from "./format.tsx";
import { type Live, useLive } from "./live.ts";
import { Markdown } from "./markdown.tsx";
import { RouterState, useRouterState } from "./router-state.ts";

const PAGES = { "/": "Overview", "/tickets": "Tickets", "/decisions": "Decisions", "/report": "Spending" };

function condition({ value, error }: Live<StateView>): [tone: string, word: string] {
  if (error) return ["failed", error instanceof ApiError ? "unknown" : "no answer"];
  if (!value) return ["", "connecting"];
  const levels = value.banners.map(({ level }) => level);
  if (levels.includes("failing") || levels.includes("setup")) return ["failed", "needs attention"];
  if (value.paused) return ["waiting", "paused"];
  if (levels.includes("held")) return ["waiting", "work is held"];
  return levels.length > 0 ? ["waiting", "has warnings"] : ["completed", "healthy"];
}

function BannerBox({ level, headline, errors, clearsItself, fix }: Banner): JSX.Element {
  // A hold is sure to end. Of a failure, all that is known is that it is tried again.
  const byItself = level === "held" ? "clears by itself" : "may clear by itself";
  return (
    <div class={`banner ${level}`} role="alert">
      <div class="split">
        <Clamp>
          <Markdown text={headline} />
        </Clamp>
        <span class="badge">{clearsItself ? byItself : "needs you"}</span>
      </div>
      {errors.length > 0 && (
        <Clamp>
          <Output text={errors.join("\n")} brief />
        </Clamp>
      )}
      <Markdown text={fix} />
    </div>
  );
}

function ErrorBanner({ error, at }: { error: Error; at?: number }): JSX.Element {
  const since = at ? ` What you see is from ${new Date(at).toLocaleTimeString()}.` : "";
  const silence = `The router does not answer.${since} This page reconnects by itself. If it does not, run \`superagent status\`.`;
  return (
    <div class="banner" role="alert">
      <Markdown text={error instanceof ApiError ? error.message : silence} />
    </div>
  );
}

/** A page's own data, once it is there. It goes back to where the reader was, which a browser does only for static pages. */
export function Loaded<T>({ live, children }: { live: Live<T>; children(value: T): JSX.Element }): JSX.Element {
  const { value, error, at } = live;
  const state = useRouterState();
  const isWhole = value !== undefined && state.value !== undefined;
  useEffect(() => {
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (isWhole && visit?.type !== "navigate") scrollTo(0, Number(sessionStorage.getItem(location.href)));
  }, [isWhole]);
  return (
    <>
      {error && !state.error && state.value && <ErrorBanner error={error} at={at} />}
      {isWhole && <div class={error || state.error ? "stale" : ""}>{children(value)}</div>}
    </>
  );
}
addEventListener("pagehide", () => sessionStorage.setItem(location.href, String(scrollY)));

export function Shell({ children }: { children: ComponentChildren }): JSX.Element {
  const live = useLive(() => get<StateView>("state"), []);
  const { value: state, error, at } = live;
  const [tone, word] = condition(live);
  return (
    <RouterState.Provider value={live}>
      <header>
        <a class="brand" href="/">
          <img src="/icon.svg" alt="" width="22" height="22" />
          superagent
        </a>
        <div class="actions">
          <span class={`badge ${tone}`} role="status">
            {word}
          </span>
          {state && (
            <Action path="executor/pause" body={{ paused: !state.paused }}>
              {state.paused ? "Resume" : "Pause"}
            </Action>
          )}
        </div>
        <nav>
          {Object.entries(PAGES).map(([path, name]) => (
            <a key={path} href={path} aria-current={path === location.pathname ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {error && <ErrorBanner error={error} at={at} />}
        {!error && state?.banners.map((banner) => <BannerBox key={banner.cause} {...banner} />)}
        {children}
      </main>
    </RouterState.Provider>
  );
}
