import type { Config } from "@tidemark/key-schema";
import { readRedisFacts } from "@tidemark/store";
import type { Role } from "../service.ts";
import { eachServer, error, type Finding, type Observation, warning } from "./finding.ts";

const EVERYONE = ["info", "mget", "hset", "pexpire"];
const SCRIPTS = ["eval", "evalsha", "set", "del"];
const APPLYING = [...SCRIPTS, "exists", "persist", "publish", "pubsub|numsub", "hgetall", "hdel"];
const FOR_OUTBOXES = ["time", "zrange", "zadd", "zcard", "zscore", "zrem"];
const FOR_FILTERS = ["strlen", "setrange", "bitfield", "bitfield_ro"];

/** The commands that a role sends. With no role, the user is taken to be the operator's, which sends them all. */
function sends(role: Role | "app" | undefined, command: string, config: Config): boolean {
  const hasLocal = [...config.families.values()].some((family) => family.local);
  const hasFilter = config.watched.some((family) => family.kind === "row" && family.filter);
  if (FOR_FILTERS.includes(command) && !hasFilter) return false;
  if (FOR_OUTBOXES.includes(command)) {
    if (role === "app" || !(config.usesPurge || config.external.length > 0)) return false;
    return role !== "dashboard" || command === "time" || command === "zrange";
  }
  const applying = [...APPLYING, ...(hasFilter ? ["strlen", "getrange", "setrange", "bitfield"] : [])];
  const own = {
    app: [...SCRIPTS, "get", "getrange", "strlen", "bitfield_ro", ...(hasLocal ? ["subscribe"] : [])],
    reader: applying,
    applier: applying,
    flusher: [],
    dashboard: ["hgetall", "hdel", ...(config.audit ? ["scan"] : [])],
  };
  return role === undefined || [...EVERYONE, ...own[role]].includes(command);
}

const FULL_SHARE = 0.98;
const SET_POLICY = "Entries have a TTL and marks have none, so run: CONFIG SET maxmemory-policy volatile-lru";

function* checkNode(info: Record<string, string>, config: Config): Generator<Finding> {
  const { redis_version: version = "", maxmemory_policy: policy = "" } = info;
  const [used, limit] = [Number(info.used_memory), Number(info.maxmemory)];
  if (Number.parseInt(version, 10) < 7) {
    yield error("REDIS_VERSION", `This is Redis ${version}.`, "Tidemark needs Redis 7 or later, or Valkey.");
  }
  if (info.cluster_enabled === "1" && !config.redis.cluster) {
    yield error("REDIS_CLUSTER", "This is one node of a Cluster.", "List its nodes under `redis.cluster`.");
  }
  if (info.role === "slave") {
    const remedy = "Point `redis` at the primary, or use `redis.sentinel` to follow it.";
    yield error("REDIS_REPLICA", "This is a replica, which takes no writes.", remedy);
  }
  if (limit === 0) {
    const remedy = "With a size that the host can spare, run: CONFIG SET maxmemory 1gb maxmemory-policy volatile-lru";
    yield warning("REDIS_UNBOUNDED", "maxmemory is not set, so only TTLs bound the cache's size.", remedy);
  } else if (policy === "noeviction") {
    yield used >= limit * FULL_SHARE
      ? error("REDIS_FULL", "Redis is at maxmemory and evicts nothing, so no new entry is stored.", SET_POLICY)
      : warning("REDIS_POLICY", "Under noeviction, a full Redis stores no new entry.", SET_POLICY);
  } else if (policy.startsWith("allkeys")) {
    const reason = `Under ${policy}, Redis may evict a partition's mark or epochs, which voids the partition.`;
    yield warning("REDIS_POLICY", reason, SET_POLICY);
  }
}

export async function* checkRedis(config: Config, role: Role | "app" | undefined): AsyncGenerator<Observation> {
  const { ring } = config.redis;
  const { seen, failures } = ring
    ? await eachServer(ring, (url) => readRedisFacts(config, url))
    : { seen: [await readRedisFacts(config)], failures: [] };
  yield* failures;
  if (seen.length === 0) return;
  const facts = {
    nodes: seen.flatMap(({ nodes }) => nodes),
    denied: [...new Set(seen.flatMap(({ denied }) => denied))],
  };
  const [first = {}] = facts.nodes;
  const server = first.valkey_version ? `Valkey ${first.valkey_version}` : `Redis ${first.redis_version ?? ""}`.trim();
  yield facts.nodes.length > 1 ? `${server}, ${facts.nodes.length} primaries` : server;

  const findings = facts.nodes.flatMap((info) => [...checkNode(info, config)]);
  yield* new Map(findings.map((finding) => [finding.reason, finding])).values();

  if (facts.denied.includes("eval") && !sends(role, "eval", config)) {
    return yield warning(
      "REDIS_ACL",
      "This user's rights were not checked, since that takes a script.",
      "Allow +eval.",
    );
  }
  const denied = facts.denied.filter((name) => sends(role, name, config));
  if (denied.length === 0) return;
  const { username, url = ring?.[0] } = config.redis;
  const user = username ?? (decodeURIComponent(URL.parse(url ?? "")?.username ?? "") || "default");
  const scope = `tidemark:${config.namespace}:*`;
  yield error(
    "REDIS_ACL",
    `The user ${user} may not run ${denied.includes("eval") ? "scripts" : denied.join(", ")} on Tidemark's keys and channel.`,
    `Run: ACL SETUSER ${user} ~${scope} &${scope} ${denied.map((name) => `+${name}`).join(" ")}`,
  );
}
