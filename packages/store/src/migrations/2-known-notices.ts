/** Format 1 named the notices that it planned only in the timeline. */
export const rememberNotices = `
  INSERT OR IGNORE INTO seen
  SELECT 'notice:' || (record ->> '$.fields.notice'), CAST(record ->> 'at' AS INTEGER) FROM happenings
  WHERE json_valid(record) AND record ->> 'event' = 'outbox.queued';
`;
