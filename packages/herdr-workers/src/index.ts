export { chooseTabs, tabChoices } from "./choose.ts";
export { headless } from "./headless.ts";
export type { HerdrOptions } from "./herdr.ts";
export { herdr } from "./herdr.ts";
export type { LocalHostOptions } from "./host.ts";
export { createLocalHost, tabTag } from "./host.ts";
export { stablePath } from "./stable-path.ts";
export type { TabRequest, Tabs } from "./tabs.ts";
export { tmux } from "./tmux.ts";
