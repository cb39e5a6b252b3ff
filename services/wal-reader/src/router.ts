import { BoundRule, type Effects, type Family, quoteTable, type Rule } from "@tidemark/key-schema";
import { leavesOf, type Survey, type Table } from "@tidemark/postgres";
import type { RelationMessage, TableSink } from "./pgoutput.ts";

interface Watcher {
  family: Family;
  rule: Rule;
  table: Table;
}

/** Sends each streamed table's rows to the rules that watch it. A partition is streamed under its own OID. */
export class Router {
  readonly #effects: Effects;
  readonly #relations = new Map<number, RelationMessage>();
  readonly #sinks = new Map<number, TableSink | undefined>();
  #watchers = new Map<number, Watcher[]>();

  constructor(effects: Effects) {
    this.#effects = effects;
  }

  /** Changes that were routed by an outdated survey are covered by the void that its new fingerprints bring. */
  follow({ catalog, assessments }: Survey): void {
    this.#watchers = new Map();
    for (const { family, rules } of assessments) {
      for (const rule of rules) {
        const table = catalog.tables.get(quoteTable(rule.table));
        for (const { oid } of table ? leavesOf(table) : []) {
          this.#watchers.set(oid, [...(this.#watchers.get(oid) ?? []), { family, rule, table: table! }]);
        }
      }
    }
    for (const relation of this.#relations.values()) this.relation(relation);
  }

  relation(relation: RelationMessage): void {
    const watchers = this.#watchers.get(relation.oid);
    this.#relations.set(relation.oid, relation);
    this.#sinks.set(relation.oid, watchers && this.#bind(relation, watchers));
  }

  table(oid: number): TableSink | undefined {
    return this.#sinks.get(oid);
  }

  #bind(relation: RelationMessage, watchers: Watcher[]): TableSink {
    const effects = this.#effects;
    const name = quoteTable(relation);
    const rules = watchers.map(({ family, rule, table }) => {
      const baseTypes = new Map(table.columns.map((column) => [column.declaredTypeOid, column.typeOid]));
      const columns = relation.columns.map((column) => ({ ...column, typeOid: baseTypes.get(column.typeOid) }));
      return new BoundRule(family, rule, name, columns);
    });
    return {
      columnCount: relation.columns.length,
      insert(row) {
        for (const rule of rules) rule.insert(row, effects);
      },
      update(old, isWhole, row) {
        for (const rule of rules) rule.update(old, isWhole, row, effects);
      },
      delete(old) {
        for (const rule of rules) rule.delete(old, effects);
      },
      truncate() {
        for (const rule of rules) effects.void(rule.family, `${name} was truncated`);
      },
    };
  }
}
