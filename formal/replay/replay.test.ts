import { expect, test } from "vitest";
import { drivers } from "./drivers.ts";
import { replay } from "./replay.ts";

test.each(Object.entries(drivers))(
  "the code takes every transition of %s as the model does",
  { timeout: 400_000 },
  async (name, driver) => {
    expect(await replay(name, driver)).toBeGreaterThan(50);
  },
);
