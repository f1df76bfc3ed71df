/** A model that rejects its login (S-20). */
import type { Draft } from "./draft.ts";

const LOGIN_PROBE_DELAY_MS = 30_000;

export function holdForLogin(draft: Draft, error: string): void {
  if (draft.router.loginError === null) draft.plan("login", { type: "probeLogin" }, LOGIN_PROBE_DELAY_MS);
  draft.router.loginError = error;
  draft.log("login.rejected", null, "The model rejected its login.", { error }, true);
}

export function onLoginAccepted(draft: Draft): void {
  draft.router.loginError = null;
}
