/** Records are JSON; the columns beside them exist to be indexed. */
export const tables = `
  CREATE TABLE router (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL) STRICT;
  CREATE TABLE positions (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE seen (id TEXT PRIMARY KEY, at INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE threads (id TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT;
  CREATE TABLE thread_names (
    number INTEGER NOT NULL, id TEXT NOT NULL, repo_name TEXT NOT NULL, PRIMARY KEY (number, id)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE tickets (
    id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, repo TEXT NOT NULL, thread TEXT NOT NULL, pull TEXT,
    branch TEXT NOT NULL, changed_at INTEGER NOT NULL, record TEXT NOT NULL
  ) STRICT;
  CREATE INDEX tickets_by_status ON tickets (status, changed_at);
  CREATE INDEX tickets_by_change ON tickets (changed_at);
  CREATE INDEX tickets_by_thread ON tickets (thread);
  CREATE INDEX tickets_by_pull ON tickets (pull) WHERE pull IS NOT NULL;
  CREATE INDEX tickets_queued ON tickets (repo) WHERE status = 'queued';
  CREATE INDEX tickets_on_branch ON tickets (repo, branch) WHERE status != 'ended';

  CREATE TABLE counts (status TEXT PRIMARY KEY, tickets INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  INSERT INTO counts VALUES ('queued', 0), ('running', 0), ('publishing', 0), ('waiting', 0), ('review', 0), ('ended', 0);
  CREATE TRIGGER count_new AFTER INSERT ON tickets BEGIN
    UPDATE counts SET tickets = tickets + 1 WHERE status = new.status;
  END;
  CREATE TRIGGER count_change AFTER UPDATE OF status ON tickets WHEN old.status != new.status BEGIN
    UPDATE counts SET tickets = tickets - 1 WHERE status = old.status;
    UPDATE counts SET tickets = tickets + 1 WHERE status = new.status;
  END;

  CREATE TABLE messages (ticket TEXT NOT NULL, seq INTEGER NOT NULL, record TEXT NOT NULL, UNIQUE (ticket, seq)) STRICT;
  CREATE TABLE effects (
    id INTEGER PRIMARY KEY AUTOINCREMENT, lane TEXT NOT NULL, due_at INTEGER NOT NULL, tried_at INTEGER,
    record TEXT NOT NULL
  ) STRICT;
  CREATE INDEX effects_by_lane ON effects (lane);

  CREATE TABLE decisions (thread TEXT NOT NULL, record TEXT NOT NULL) STRICT;
  CREATE INDEX decisions_by_thread ON decisions (thread);
  CREATE TABLE happenings (thread TEXT, ticket TEXT, record TEXT NOT NULL) STRICT;
  CREATE INDEX happenings_by_thread ON happenings (thread);
  CREATE INDEX happenings_by_ticket ON happenings (ticket) WHERE ticket IS NOT NULL;
  CREATE TABLE days (day TEXT PRIMARY KEY, tickets INTEGER NOT NULL, cost REAL NOT NULL) STRICT, WITHOUT ROWID;
`;
