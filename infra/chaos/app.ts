import type { ConfigInput } from "@tidemark/key-schema";
import type { Dice } from "./dice.ts";
import type { StoreName } from "./stores.ts";

// The app under test. Its rows fall into groups: two accounts, three emails, two products and six orders each.
// A key depends on one group only, and a group's transactions are serial, so each key has one line of versions.

export const GROUPS = 100;
export const HOT_GROUPS = 6;
/** Only changes to whole tables touch it, so its keys are hits whenever the cache works. */
export const QUIET_GROUP = GROUPS - 1;
export const MAX_STALENESS_MS = 3000;
const STALE_FOR_MS = 5000;
const PAGE_SIZE = 2;

export function pickGroup(dice: Dice): number {
  return dice.between(0, dice.oneIn(3) ? HOT_GROUPS : QUIET_GROUP);
}

export const TABLES = ["accounts", "products", "orders"] as const;

/** Puts back whatever rows are missing. */
export const RESTOCK_SQL = `
  INSERT INTO accounts (id, email, balance) SELECT n, n / 2 || '.' || n % 3 || '@example.com', random() * 1e9
    FROM generate_series(0, ${2 * GROUPS - 1}) n ON CONFLICT DO NOTHING;
  INSERT INTO products SELECT n, random() * 1e9, enum_first(NULL::grade)
    FROM generate_series(0, ${2 * GROUPS - 1}) n ON CONFLICT DO NOTHING;
  INSERT INTO orders SELECT n, n / 3, random() * 1e9 FROM generate_series(0, ${6 * GROUPS - 1}) n ON CONFLICT DO NOTHING`;

export const SCHEMA = `
  CREATE TYPE grade AS ENUM ('plain', 'fine');
  CREATE TABLE accounts (id int PRIMARY KEY, email text NOT NULL UNIQUE, balance int, visits int DEFAULT 0);
  CREATE TABLE products (id int PRIMARY KEY, price int, grade grade);
  CREATE TABLE orders (id int PRIMARY KEY, account_id int, total int) PARTITION BY RANGE (id);
  CREATE TABLE orders_early PARTITION OF orders FOR VALUES FROM (0) TO (24);
  CREATE TABLE orders_late PARTITION OF orders FOR VALUES FROM (24) TO (MAXVALUE);
  CREATE INDEX ON orders (account_id);
  CREATE FUNCTION state_of(g int) RETURNS json LANGUAGE plpgsql AS $$ BEGIN RETURN json_build_object(
    'accounts', ARRAY(SELECT to_json(t) FROM accounts t WHERE id BETWEEN 2 * g AND 2 * g + 1),
    'products', ARRAY(SELECT to_json(t) FROM products t WHERE id BETWEEN 2 * g AND 2 * g + 1),
    'orders', ARRAY(SELECT to_json(t) FROM orders t WHERE id BETWEEN 6 * g AND 6 * g + 5 ORDER BY id));
  END $$`;

export const ORDERS_SQL = `SELECT id, total FROM orders WHERE account_id = $1 ORDER BY id
  LIMIT ${PAGE_SIZE} OFFSET ${PAGE_SIZE} * $2`;

const product = { table: "products", by: { id: "int" }, columns: ["id", "price", "grade"], push: true } as const;
const byOrders = { table: "orders", match: { id: "account_id" } } as const;

export const KEYS = {
  account: { table: "accounts", by: { id: "int" }, local: { maxEntries: 150 } },
  accountByEmail: { table: "accounts", by: { email: "text" }, filter: true },
  balance: {
    table: "accounts",
    by: { id: "int" },
    columns: ["id", "balance"],
    ttl: "20s",
    keepWarm: true,
    staleFor: `${STALE_FOR_MS}ms`,
  },
  product,
  localProduct: { ...product, local: { maxEntries: 1000 } },
  orders: { params: { id: "int", page: "int" }, invalidatedBy: [byOrders] },
  statement: {
    params: { id: "int" },
    sql: "SELECT balance, total FROM accounts a JOIN orders o ON account_id = a.id WHERE a.id = $1 ORDER BY o.id",
    invalidatedBy: [byOrders, { table: "accounts", match: { id: "id" }, columns: ["id", "balance"] }],
  },
  overview: { params: { id: "int" }, invalidatedBy: [byOrders], local: { maxEntries: 1000 } },
} as const satisfies ConfigInput["keys"];

/** The families, less what a store cannot do. */
export function keysOn(store: StoreName): ConfigInput["keys"] {
  const lacks = store === "memcached" ? ["push", "filter", "local"] : [];
  const without = (family: object): object =>
    Object.fromEntries(Object.entries(family).filter(([name]) => !lacks.includes(name)));
  return Object.fromEntries(Object.entries(KEYS).map(([name, family]) => [name, without(family)]));
}

/** A group's rows, as `state_of` gives them. */
export interface State {
  accounts: { id: number; email: string; balance: number }[];
  products: { id: number }[];
  orders: { id: number; account_id: number; total: number }[];
}

type View = (state: State, group: number) => unknown;

/** One key of each group. */
export interface Probe {
  family: keyof typeof KEYS;
  params(group: number): Record<string, unknown>;
  /** With more than one, the answer is an array of parts that were not read atomically. */
  views: number[];
  staleForMs?: number;
  /** How often it is read. Keys that cost one query each are read less. */
  weight: number;
}

const VIEWS: View[] = [];
const view = (of: View): number => VIEWS.push(of) - 1;

/** What each key of a group should hold, worked out from its rows alone. */
export function viewsOf(state: State, group: number): string[] {
  return VIEWS.map((of) => JSON.stringify(of(state, group) ?? null));
}

function probesById(nth: number): Probe[] {
  const params = (group: number): { id: number } => ({ id: 2 * group + nth });
  const accountIn = ({ accounts }: State, group: number): State["accounts"][number] | undefined =>
    accounts.find(({ id }) => id === params(group).id);
  const ordersIn = ({ orders }: State, group: number): State["orders"] =>
    orders.filter((order) => order.account_id === params(group).id);

  const account = view(accountIn);
  const balance = view((state, group) => {
    const row = accountIn(state, group);
    return row && { id: row.id, balance: row.balance };
  });
  const product = view(({ products }, group) => products.find(({ id }) => id === params(group).id));
  const pages = [0, 1].map((page) =>
    view((state, group) =>
      ordersIn(state, group)
        .slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)
        .map(({ id, total }) => ({ id, total })),
    ),
  );
  const statement = view((state, group) => {
    const row = accountIn(state, group);
    return row ? ordersIn(state, group).map(({ total }) => ({ balance: row.balance, total })) : [];
  });
  return [
    { family: "account", params, views: [account], weight: 10 },
    { family: "balance", params, views: [balance], staleForMs: STALE_FOR_MS, weight: 4 },
    { family: "product", params, views: [product], weight: 8 },
    { family: "localProduct", params, views: [product], weight: 10 },
    ...pages.map(
      (each, page): Probe => ({ family: "orders", params: (g) => ({ ...params(g), page }), views: [each], weight: 1 }),
    ),
    { family: "statement", params, views: [statement], weight: 1 },
    { family: "overview", params, views: [pages[0]!, account, product, statement], weight: 1 },
  ];
}

function probeByEmail(nth: number): Probe {
  const params = (group: number): { email: string } => ({ email: `${group}.${nth}@example.com` });
  const found = view(({ accounts }, group) => accounts.find(({ email }) => email === params(group).email));
  return { family: "accountByEmail", params, views: [found], weight: 4 };
}

export const PROBES: Probe[] = [...[0, 1].flatMap(probesById), ...[0, 1, 2].map(probeByEmail)];
