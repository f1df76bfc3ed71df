import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { StateView } from "../views.ts";
import type { Live } from "./live.ts";

/** The router's state is loaded once for a page, and any part of the page may read it. */
export const RouterState = createContext<Live<StateView>>({});
export const useRouterState = (): Live<StateView> => useContext(RouterState);
