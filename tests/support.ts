import { World, type WorldOptions } from "@tidemark/infra/kit";
import { onTestFinished } from "vitest";

/** Ties a world, a server or a proxy to the running test. They end in reverse order. */
export async function owned<T extends { close(): unknown } | { stop(): unknown }>(starting: Promise<T>): Promise<T> {
  const thing = await starting;
  onTestFinished(async () => void (await ("close" in thing ? thing.close() : thing.stop())), 60_000);
  return thing;
}

/** A world with Tidemark set up, running and fresh. */
export const running = (options: WorldOptions): Promise<World> => owned(World.start(options));

/** A world with only the app's tables. */
export const bare = (options: WorldOptions): Promise<World> => owned(World.create(options));

/** A small shop that most tests can share. */
export const SHOP = {
  schema: `
    CREATE TABLE users (id int PRIMARY KEY, email text NOT NULL UNIQUE, name text);
    CREATE TABLE products (id int PRIMARY KEY, name text, price numeric(10, 2), secret text);
    CREATE TABLE orders (id serial PRIMARY KEY, user_id int, total int, note text);
    INSERT INTO users SELECT n, 'u' || n || '@example.com', 'user ' || n FROM generate_series(1, 100) n;
    INSERT INTO products SELECT n, 'product ' || n, n, 'hidden' FROM generate_series(1, 100) n;
    INSERT INTO orders (user_id, total) VALUES (1, 10), (1, 20), (2, 30);`,
  keys: {
    user: { table: "users", by: { id: "int" } },
    userByEmail: { table: "users", by: { email: "text" } },
    product: { table: "products", by: { id: "int" }, columns: ["id", "name", "price"], push: true },
    orders: {
      params: { userId: "int", page: "int" },
      invalidatedBy: [{ table: "orders", match: { userId: "user_id" } }],
    },
  },
} as const satisfies WorldOptions;

/** The URL with some of its parts replaced, such as `username` or `port`. */
export const urlWith = (url: string, parts: object): string => Object.assign(new URL(url), parts).href;
