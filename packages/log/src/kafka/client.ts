import net from "node:net";
import tls from "node:tls";
import { type Logger, secretOf, TidemarkError, tlsOptions } from "@tidemark/common";
import type { Config, KafkaConfig } from "@tidemark/key-schema";
import kafkajs, { type Kafka, type SASLOptions } from "kafkajs";
import { repairKafkajs } from "./kafkajs-repairs.ts";

repairKafkajs();

const REQUEST_TIMEOUT_MS = 4500;

/**
 * When each address last answered, or minus the time of a call that it has not answered yet. kafkajs always starts with
 * the first broker in its list, so one that is frozen would hold up every new client.
 */
const heardAt = new Map<string, number>();

export function kafkaOf(config: Config): KafkaConfig {
  if (config.kafka) return config.kafka;
  throw new TidemarkError("CONFIG", "This needs Kafka, and the config has none.", "Add kafka: { brokers: [...] }.");
}

export function topicOf(config: Config): string {
  return kafkaOf(config).topic ?? `tidemark.${config.namespace}`;
}

export function groupOf(config: Config): string {
  return kafkaOf(config).groupId ?? `${topicOf(config)}.appliers`;
}

async function saslOf({ sasl }: KafkaConfig): Promise<SASLOptions | undefined> {
  if (!sasl) return undefined;
  const { mechanism, username = "", password } = sasl;
  const secret = (): Promise<string> => secretOf(password);
  if (mechanism === "oauthbearer") return { mechanism, oauthBearerProvider: async () => ({ value: await secret() }) };
  return { mechanism, username, password: await secret() } as SASLOptions;
}

export interface KafkaClient {
  kafka: Kafka;
  /** A broker's last refusal for want of an ACL. kafkajs reports one for a group only as a missing coordinator. */
  refusal(): Error | undefined;
  /** Drops every connection at once, where kafkajs would wait for answers. The client is then of no more use. */
  destroy(): void;
}

/** Makes a client with fresh credentials. After a failure, callers destroy it and make another. */
export async function createKafka(config: Config, logger: Logger): Promise<KafkaClient> {
  const settings = kafkaOf(config);
  const sockets = new Set<net.Socket>();
  let isDestroyed = false;
  let refusal: Error | undefined;
  const kafka = new kafkajs.Kafka({
    clientId: "tidemark",
    brokers: settings.brokers.toSorted((a, b) => (heardAt.get(b) ?? 0) - (heardAt.get(a) ?? 0)),
    ssl: tlsOptions(settings.ssl),
    sasl: await saslOf(settings),
    connectionTimeout: 3000,
    requestTimeout: REQUEST_TIMEOUT_MS,
    // One try for each broker in the list.
    retry: { retries: settings.brokers.length - 1, initialRetryTime: 10, maxRetryTime: 50 },
    logLevel: kafkajs.logLevel.WARN,
    logCreator:
      () =>
      ({ log }) => {
        if (/^Not authorized/.test(log.error)) refusal = new Error(log.error);
        logger.debug({ cause: log.error }, `kafkajs: ${log.message}`);
      },
    socketFactory: ({ host, port, ssl, onConnect }) => {
      const socket = ssl
        ? tls.connect({ host, port, servername: net.isIP(host) ? undefined : host, ...ssl }, onConnect)
        : net.connect({ host, port }, onConnect);
      sockets.add(socket.setNoDelay(true).setKeepAlive(true, 10_000));
      const address = `${host}:${port}`;
      heardAt.set(address, -performance.now());
      socket.on("data", () => heardAt.set(address, performance.now()));
      socket.once("close", () => sockets.delete(socket));
      if (isDestroyed) socket.destroy(new Error("the Kafka client is closed"));
      return socket;
    },
  });
  return {
    kafka,
    refusal: () => refusal,
    destroy() {
      isDestroyed = true;
      for (const socket of sockets) socket.destroy(new Error("the Kafka client is closed"));
    },
  };
}
