/** Ways to break a Pod's life on the test cluster. */
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { whenDone } from "./cleanup.ts";

/** Stands between Pods and the relay. It can cut one address off, or all, and counts the bytes that each has sent. */
export async function startPartitioner(host, relayUrl) {
  const [cut, sockets, sent] = [new Set(), new Set(), {}];
  const server = createServer((near) => {
    const address = near.on("error", () => {}).remoteAddress;
    if (cut.has(address) || cut.has("all")) return near.destroy();
    const far = connect(Number(new URL(relayUrl).port), host).on("error", () => {});
    sockets.add(near);
    near.on("data", ({ length }) => {
      sent[address] = (sent[address] ?? 0) + length;
      partitioner.onData(address);
    });
    near.setNoDelay().pipe(far.setNoDelay()).pipe(near);
    near.on("close", () => sockets.delete(near) && far.destroy());
    far.on("close", () => near.destroy());
  }).listen(0, host);
  await once(server, "listening");
  const partitioner = {
    url: `ws://${host}:${server.address().port}`,
    sent,
    onData(_address) {},
    /** Returns the way to heal it. */
    cut(address = "all") {
      cut.add(address);
      for (const socket of sockets) if (address === "all" || socket.remoteAddress === address) socket.destroy();
      return () => cut.delete(address);
    },
  };
  whenDone(() => {
    partitioner.cut();
    server.close();
  });
  return partitioner;
}

/** Freezes all of a Pod's processes, through its cgroup on the test cluster's node. Returns the way to thaw it. */
export function freeze({ metadata }) {
  const node = readFileSync(join(process.env.CLUSTER_DIR, "state/cgroups"), "utf8").match(/.*\/freezer.*/)[0];
  const file = join(node, "kubepods/burstable", `pod${metadata.uid}`, "freezer.state");
  const set = (state) => existsSync(file) && writeFileSync(file, state);
  set("FROZEN");
  whenDone(() => set("THAWED"));
  return () => set("THAWED");
}
