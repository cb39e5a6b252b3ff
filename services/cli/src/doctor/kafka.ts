import type { Logger } from "@tidemark/common";
import type { Config } from "@tidemark/key-schema";
import { loadKafka } from "@tidemark/log";
import { error, type Finding, type Observation, warning } from "./finding.ts";

const READABLE_COMPRESSIONS = ["producer", "uncompressed", "gzip"];

interface TopicFacts {
  name: string;
  brokers: number;
  partitions: number;
  replicas: number;
  hasLeaders: boolean;
  settings: Record<string, string>;
}

function* checkTopic(topic: TopicFacts, wanted: Record<string, string>, config: Config): Generator<Finding> {
  const { name, brokers, partitions, replicas, settings } = topic;
  const alter = (setting: string, value: string | number): string =>
    `Run: kafka-configs.sh --bootstrap-server ${config.kafka!.brokers[0]} --alter --entity-type topics --entity-name ${name} --add-config ${setting}=${value}`;
  if (partitions < config.partitions) {
    const reason = `${name} has ${partitions} partitions, and the config needs ${config.partitions}.`;
    yield error("TOPIC_PARTITIONS", reason, "Run `tidemark setup`, which adds them.");
  }
  if (!topic.hasLeaders) {
    yield error("TOPIC_LEADERS", `A partition of ${name} has no leader.`, "Bring back the brokers that hold it.");
  }
  if (settings["cleanup.policy"]?.includes("compact")) {
    const reason = `${name} is compacted, which drops records that appliers and replay need.`;
    yield error("TOPIC_COMPACTED", reason, alter("cleanup.policy", "delete"));
  }
  const compression = settings["compression.type"] ?? "producer";
  if (!READABLE_COMPRESSIONS.includes(compression)) {
    const reason = `${name} is compressed with ${compression}, which appliers cannot read.`;
    yield error("TOPIC_COMPRESSION", reason, alter("compression.type", "producer"));
  }
  const inSync = Number(settings["min.insync.replicas"] ?? 1);
  if (inSync > replicas) {
    const reason = `${name} asks for ${inSync} in-sync replicas and has ${replicas}, so brokers may refuse every write.`;
    yield error("TOPIC_IN_SYNC", reason, alter("min.insync.replicas", Math.max(1, replicas - 1)));
  } else if (replicas >= 3 && inSync < 2) {
    const reason = `${name} accepts a write that one broker holds. Losing that broker then voids the partition.`;
    yield warning("TOPIC_IN_SYNC", reason, alter("min.insync.replicas", 2));
  }
  if (replicas === 1) {
    const remedy =
      brokers > 1 ? "Add replicas with kafka-reassign-partitions.sh." : "For production, run three brokers.";
    yield warning("TOPIC_REPLICAS", `${name} has one replica, so reads go to Postgres while a broker is down.`, remedy);
  }
  if (settings["unclean.leader.election.enable"] === "true") {
    const reason = `${name} allows unclean elections. Each one can lose records, which voids the partition.`;
    yield warning("TOPIC_UNCLEAN", reason, alter("unclean.leader.election.enable", "false"));
  }
  for (const [setting, value] of Object.entries(wanted)) {
    if (setting === "cleanup.policy" || settings[setting] === value) continue;
    const reason = `${setting} of ${name} is ${settings[setting] ?? "not set"}, and the config says ${value}.`;
    yield warning("TOPIC_SETTING", reason, alter(setting, value));
  }
}

export async function* checkKafka(config: Config, logger: Logger): AsyncGenerator<Observation> {
  const { describeTopic, topicOf, topicSettings, withAdmin } = await loadKafka();
  const name = topicOf(config);
  const [{ brokers }, topic] = await withAdmin(config, logger, (admin) =>
    Promise.all([admin.describeCluster(), describeTopic(admin, config)]),
  );
  yield `Kafka, ${brokers.length} ${brokers.length === 1 ? "broker" : "brokers"}, topic ${name}`;
  const wanted = topicSettings(config);
  if (topic) return yield* checkTopic({ name, brokers: brokers.length, ...topic }, wanted, config);
  yield warning("NOT_SET_UP", `There is no topic ${name}, or this user may not describe it.`, "Run `tidemark setup`.");
  const replicas = config.kafka!.replicationFactor ?? 1;
  if (replicas <= brokers.length) return;
  const reason = `kafka.replicationFactor is ${replicas}, which is more than there are brokers.`;
  yield error("TOPIC_REPLICAS", reason, `Set it to ${brokers.length}, or leave it out.`);
}

/** An applier may read the topic, but not its settings. */
export async function* checkOffsets(config: Config, logger: Logger): AsyncGenerator<Observation> {
  const { readOffsets, topicOf, withAdmin } = await loadKafka();
  const partitions = await withAdmin(config, logger, async (admin) => {
    const exists = (await admin.listTopics()).includes(topicOf(config));
    return exists ? (await readOffsets(admin, config)).length : 0;
  });
  yield `Kafka, topic ${topicOf(config)}, ${partitions} partitions`;
  if (partitions >= config.partitions) return;
  const reason = `The config needs ${config.partitions} partitions of ${topicOf(config)}, and this user sees ${partitions}.`;
  yield error("TOPIC_PARTITIONS", reason, "Run `tidemark setup`, and give the user Read on the topic and the group.");
}
