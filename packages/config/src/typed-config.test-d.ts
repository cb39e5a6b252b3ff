// The type check runs these. Each @ts-expect-error fails it if the line below compiles.
import { type Cache, connect, defineConfig, loadConfig, query, type Row, row } from "tidemark";
import { expectTypeOf } from "vitest";

interface User {
  id: number;
  name: string;
}

const servers = { namespace: "shop", postgres: process.env.DATABASE_URL, redis: { url: process.env.REDIS_URL } };
const config = defineConfig({
  ...servers,
  kafka: process.env.KAFKA_BROKERS ? { brokers: process.env.KAFKA_BROKERS } : undefined,
  keys: {
    user: row({ table: "users", by: { id: "int" }, local: { maxEntries: 10 } }).returns<User>(),
    product: row({ table: "products", by: { id: "uuid" }, columns: ["id", "price"], where: { hidden: false } }),
    plain: { table: "users", by: { email: "text", active: "bool" } },
    newest: query({ sql: "SELECT * FROM orders LIMIT 10" }),
    totals: query({
      params: { userId: "int" },
      invalidatedBy: [{ table: "orders", match: { userId: "user_id" } }],
      codec: { encode: (totals: Set<number>) => [...totals], decode: (stored: number[]) => new Set(stored) },
    }).returns<Set<number>>(),
    untyped: query({ invalidatedBy: [{ table: "orders" }] }),
  },
});
declare const cache: Cache<typeof config>;

// Values
expectTypeOf(await cache.get("user", { id: 1 })).toEqualTypeOf<User | null>();
expectTypeOf(await cache.getMany("user", [{ id: "1" }, { id: 2n }])).toEqualTypeOf<(User | null)[]>();
expectTypeOf((await cache.read("user", { id: 1 })).value).toEqualTypeOf<User | null>();
expectTypeOf(await cache.get("product", { id: "" })).toEqualTypeOf<{ id: unknown; price: unknown } | null>();
expectTypeOf(await cache.get("plain", { email: "", active: true })).toEqualTypeOf<Row | null>();
expectTypeOf(await cache.get("newest", {})).toEqualTypeOf<Row[]>();
expectTypeOf(await cache.get("totals", { userId: 1 })).toEqualTypeOf<Set<number>>();
expectTypeOf(await cache.get("untyped", {}, { load: async () => 7 })).toEqualTypeOf<number>();

// Names and params
// @ts-expect-error: no such family
cache.get("usr", { id: 1 });
// @ts-expect-error: no such family
cache.invalidate("usr");
// @ts-expect-error: a misspelt param
cache.get("user", { ID: 1 });
// @ts-expect-error: a missing param
cache.get("plain", { email: "" });
// @ts-expect-error: one param too many
cache.get("user", { id: 1, page: 1 });
// @ts-expect-error: a param for a family with none
cache.get("newest", { page: 1 });
// @ts-expect-error: a uuid is a string
cache.getMany("product", [{ id: 1 }]);
// @ts-expect-error: a misspelt read option
cache.get("user", { id: 1 }, { afer: "" });

// Loaders
connect(config, {
  loaders: {
    totals: async (context) => {
      expectTypeOf(context.params.userId).toEqualTypeOf<number | bigint | string>();
      expectTypeOf(await context.get("user", { id: 1 })).toEqualTypeOf<User | null>();
      return new Set([1]);
    },
  },
});
// @ts-expect-error: not the declared value
connect(config, { loaders: { totals: () => "none" } });
// @ts-expect-error: not the declared value
cache.get("totals", { userId: 1 }, { load: () => "none" });
// @ts-expect-error: no such family
connect(config, { loaders: { total: () => new Set([1]) } });

// Options
const user = { table: "users", by: { id: "int" } } as const;
// @ts-expect-error: a misspelt option
defineConfig({ ...servers, maxStalenes: "1s", keys: { user } });
// @ts-expect-error: a misspelt option in a section
defineConfig({ ...servers, dashboard: { host: "::1", prot: 1 }, keys: { user } });
// @ts-expect-error: a misspelt option in a plain family
defineConfig({ ...servers, keys: { user: { ...user, pusg: true } } });
// @ts-expect-error: a time needs its unit
defineConfig({ ...servers, ttl: 60, keys: { user } });
// @ts-expect-error: a misspelt option
row({ ...user, colums: ["id"] });
// @ts-expect-error: a misspelt option inside another
row({ ...user, local: { maxEntries: 1, polcy: "lru" } });
// @ts-expect-error: no such param type
row({ table: "users", by: { id: "integer" } });
// @ts-expect-error: a misspelt option in a rule
query({ invalidatedBy: [{ table: "orders", mach: { id: "id" } }] });

// Scope
const scoped = await connect(defineConfig({ ...servers, scope: { tenant: "uuid" }, keys: { user: row(user) } }));
scoped.get("user", { tenant: "", id: 1 });
// @ts-expect-error: every family needs the scope's params
scoped.get("user", { id: 1 });
expectTypeOf(scoped.scope({ after: undefined }, (scope) => scope.token)).toEqualTypeOf<string | undefined>();

// A config read at run time takes any name, unless its type is given.
expectTypeOf(await (await connect(await loadConfig())).get("anything", { at: "all" })).toBeAny();
expectTypeOf(
  await (await connect(await loadConfig<typeof config>())).get("user", { id: 1 }),
).toEqualTypeOf<User | null>();

// Write-behind
const post = { table: "posts", by: { id: "int" }, writeBehind: { views: "int", title: "text" } } as const;
const keys = { post: row(post).returns<User>(), plain: post, user };
const blog = await connect(defineConfig({ ...servers, writeBehind: { redis: process.env.QUEUE_URL }, keys }));
blog.increment("post", { id: 1 }, { views: 1n });
blog.write("plain", { id: 1 }, { title: null, views: 0 });
// @ts-expect-error: text cannot be added to
blog.increment("post", { id: 1 }, { title: "a" });
// @ts-expect-error: a column that is not listed
blog.write("post", { id: 1 }, { id: 2 });
// @ts-expect-error: a family that is not written behind
blog.write("user", { id: 1 }, { name: "a" });
