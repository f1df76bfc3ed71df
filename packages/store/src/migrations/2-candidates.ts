import type { Database } from "better-sqlite3";

/** Format 1 kept a ready report and its commits in the `publish` effect. They become the ticket's candidate. */
export function moveCandidates(database: Database): void {
  const publishes = database
    .prepare<[], { id: number; record: string }>(
      "SELECT id, record FROM effects WHERE json_valid(record) AND record ->> 'type' = 'publish'",
    )
    .all();
  for (const { id, record } of publishes) {
    const { report, work, ...effect } = JSON.parse(record);
    const { changes } = database
      .prepare(
        "UPDATE tickets SET record = json_set(record, '$.candidate', json(?)) WHERE id = ? AND json_valid(record)",
      )
      .run(JSON.stringify({ report, work }), effect.ticket);
    if (changes > 0) database.prepare("UPDATE effects SET record = ? WHERE id = ?").run(JSON.stringify(effect), id);
  }
}
