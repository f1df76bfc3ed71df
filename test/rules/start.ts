import { onTestFinished } from "vitest";
import { World } from "../simulation/world.ts";

/** A running world. `before` sets the scene that the router's first look finds. */
export async function start(options = {}, before = (_world) => {}) {
  const world = new World(options);
  onTestFinished(() => world.close());
  before(world);
  await world.start();
  await world.pass(1);
  return world;
}

export const outcomes = (world) => world.decisions.map(({ author, kind }) => `${author}: ${kind}`);

/** All that reached a judge or an agent. */
export const readByModels = (world) =>
  [...world.questions.map(({ prompt }) => prompt), ...world.host.workers.map(({ heard }) => heard)].join("\n");
