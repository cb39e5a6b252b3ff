import { codeOf, TidemarkError } from "@tidemark/common";
import { encodeRow, quoteTable, type RowFamily, type RowText } from "@tidemark/key-schema";
import { AS_TEXT } from "@tidemark/postgres";
import type pg from "pg";
import type { Keyspace } from "../keyspace.ts";
import { rowsHeader } from "../values/rows.ts";
import { Ticket } from "./admission.ts";
import { type Job, type Loaded, NO_INNER } from "./job.ts";
import type { Loads } from "./loads.ts";
import { oneRowSql, rowSql } from "./row-sql.ts";
import { preparable } from "./statements.ts";

/** A query that has to wait for its turn goes on taking keys up to this many. */
const QUEUED_KEYS = 1000;

interface Wanted {
  job: Job;
  resolve(loaded: Loaded): void;
  reject(error: unknown): void;
}

interface Select {
  wanted: Wanted[];
  ticket: Ticket;
}

/** Loads one family's rows. The keys of one event-loop turn share a query. */
export class RowLoader {
  readonly #space: Keyspace;
  readonly #family: RowFamily;
  readonly #loads: Loads;
  readonly #ofOne: pg.QueryConfig;
  readonly #ofMany: pg.QueryConfig;
  #open: Select | undefined;
  #shape: { fields: pg.FieldDef[]; header: string } | undefined;

  constructor(space: Keyspace, family: RowFamily, loads: Loads) {
    this.#space = space;
    this.#family = family;
    this.#loads = loads;
    this.#ofOne = preparable(oneRowSql(family));
    this.#ofMany = preparable(rowSql(family));
  }

  load(job: Job): Promise<Loaded> {
    return new Promise((resolve, reject) => {
      let select = this.#open;
      if (!select || (select.ticket.start && select.wanted.length >= QUEUED_KEYS)) {
        select = this.#open = { wanted: [], ticket: new Ticket() };
        setImmediate((opened: Select) => this.#run(opened), select);
      }
      const { admission } = this.#loads;
      admission.grow(select.ticket);
      job.ticket = select.ticket;
      admission.addWaiters(select.ticket, job.waiters);
      select.wanted.push({ job, resolve, reject });
    });
  }

  async #run(select: Select): Promise<void> {
    const { wanted, ticket } = select;
    const close = (): void => {
      if (this.#open === select) this.#open = undefined;
    };
    try {
      await this.#loads.run(this.#space, ticket, wanted.length, (startedAt) => {
        close();
        return this.#select(wanted, startedAt);
      });
    } catch (error) {
      close();
      // A key that Postgres cannot read, such as an unknown enum label, must fail its own caller and no other.
      if (wanted.length === 1 || !codeOf(error).startsWith("22")) for (const { reject } of wanted) reject(error);
      else
        for (const half of [wanted.splice(wanted.length >> 1), wanted])
          void this.#run({ wanted: half, ticket: new Ticket() });
    }
  }

  async #select(wanted: Wanted[], startedAt: number): Promise<void> {
    const family = this.#family;
    let needed = 0;
    for (const { job } of wanted) {
      job.startedAt ??= startedAt;
      needed = Math.max(needed, job.needed);
    }
    const isOne = wanted.length === 1;
    const { name, text } = isOne ? this.#ofOne : this.#ofMany;
    const values = isOne
      ? wanted[0]!.job.read.texts
      : family.params.map((_, i) => wanted.map(({ job }) => job.read.texts[i]));
    const query = { name, text, values, rowMode: "array", types: AS_TEXT };
    const { result, source } = await this.#loads.db.query<(string | null)[]>(query, needed, family.loadTimeoutMs);
    const loadMs = performance.now() - startedAt;
    const header = this.#headerOf(result.fields);
    const rows = new Array<RowText | undefined>(wanted.length);
    // pg ties a result to a closure in the old generation, which would keep its rows until a full collection.
    for (const row of result.rows.splice(0)) {
      const index = Number(row.shift()) - 1;
      if (rows[index]) wanted[index]!.reject(this.#notUnique());
      rows[index] = row;
    }
    const { inner, innerCurrentAt } = NO_INNER;
    for (let i = 0; i < wanted.length; i++) {
      const row = rows[i];
      const body = row ? header + encodeRow(row) : header;
      wanted[i]!.resolve({ body, isAbsent: !row, loadMs, source, inner, innerCurrentAt });
    }
  }

  /** The first field is the key's place. */
  #headerOf(fields: pg.FieldDef[]): string {
    const isKept = ({ name, dataTypeID }: pg.FieldDef, i: number): boolean =>
      i === 0 || (name === fields[i]!.name && dataTypeID === fields[i]!.dataTypeID);
    if (this.#shape?.fields.length !== fields.length || !this.#shape.fields.every(isKept)) {
      this.#shape = { fields, header: rowsHeader(fields.slice(1)) };
    }
    return this.#shape.header;
  }

  #notUnique(): TidemarkError {
    const { name, table } = this.#family;
    const reason = `A key of ${name} matches several rows of ${quoteTable(table)}.`;
    return new TidemarkError("NOT_UNIQUE", reason, "Add a unique index, or use a query family.");
  }
}
