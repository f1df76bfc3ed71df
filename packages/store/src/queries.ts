import { UnreadableRecord } from "@superagent/engine";
import type { Database, RunResult, Statement } from "better-sqlite3";
import type { ZodType } from "zod";
import { Decoder } from "./records.ts";

/** Runs SQL through statements that are prepared once. A query for records selects two columns: `name` and `record`. */
export class Queries {
  readonly decoder = new Decoder();
  private readonly statements = new Map<string, Statement>();

  constructor(private readonly database: Database) {}

  private prepared(sql: string): Statement {
    const statement = this.statements.get(sql) ?? this.database.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  run(sql: string, ...values: unknown[]): RunResult {
    return this.prepared(sql).run(...values);
  }

  rows<T>(sql: string, ...values: unknown[]): T[] {
    return this.prepared(sql).all(...values) as T[];
  }

  column(sql: string, ...values: unknown[]): string[] {
    return this.prepared(sql)
      .pluck()
      .all(...values) as string[];
  }

  private decoded<T>(schema: ZodType<T>, sql: string, values: unknown[]): (T | UnreadableRecord)[] {
    return this.rows<{ name: string; record: string }>(sql, ...values).map(({ name, record }) =>
      this.decoder.decode(schema, name, record),
    );
  }

  /** For listings: leaves out what cannot be read. */
  list<T>(schema: ZodType<T>, sql: string, ...values: unknown[]): T[] {
    return this.decoded(schema, sql, values).filter((record): record is T => !(record instanceof UnreadableRecord));
  }

  /** For decisions, which must not take a record that cannot be read for one that is not there: throws instead. */
  get<T>(schema: ZodType<T>, sql: string, ...values: unknown[]): T[] {
    return this.decoded(schema, sql, values).map((record) => {
      if (record instanceof UnreadableRecord) throw record;
      return record;
    });
  }
}
