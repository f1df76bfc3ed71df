import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { ApiError, post } from "./api.ts";
import { refresh } from "./live.ts";
import { useRouterState } from "./router-state.ts";

interface ActionProps {
  path: string;
  body?: object;
  /** The label of a second button, which must be pressed too. */
  confirm?: string;
  children: ComponentChildren;
}

/** The later clicks of a double click are not a second decision. */
const firstClickOnly = (act: () => void) => (event: MouseEvent) => void (event.detail <= 1 && act());

/** A button that posts to the API. */
export function Action({ path, body = {}, confirm, children }: ActionProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const [failure, setFailure] = useState<{ error: Error; at: number } | null>(null);
  const { at: answeredAt = 0 } = useRouterState();
  useLayoutEffect(() => {
    if (!isAsking) return undefined;
    const onKey = ({ key }: KeyboardEvent) => key === "Escape" && setAsking(false);
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, [isAsking]);

  function act(): void {
    setAsking(false);
    setFailure(null);
    post(path, body).then(refresh, (error: Error) => setFailure({ error, at: Date.now() }));
  }

  function problem(): string | null {
    if (failure?.error instanceof ApiError) return failure.error.message;
    // Once the router answers again, the page shows whether the action took effect.
    return failure && failure.at > answeredAt ? "The router did not answer, so this may not have happened." : null;
  }

  // Cancel takes the first button's place, so that pressing twice in one spot confirms nothing.
  return (
    <>
      <button type="button" onClick={firstClickOnly(confirm ? () => setAsking(!isAsking) : act)}>
        {isAsking ? "Cancel" : children}
      </button>
      {isAsking && (
        <button type="button" class="danger" onClick={firstClickOnly(act)}>
          {confirm}
        </button>
      )}
      {problem() && (
        <span class="bad faint" role="alert">
          {problem()}
        </span>
      )}
    </>
  );
}
