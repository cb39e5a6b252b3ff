import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Histogram } from "@tidemark/common";
import { METRICS, toPrometheus } from "@tidemark/metrics";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { program } from "../stack/index.ts";
import { ALERTS_FILE, alerts, grafanaQueries } from "./files.ts";

const dir = mkdtempSync(join(tmpdir(), "tidemark-promtool-"));
let promtool: string;

beforeAll(async () => {
  promtool = await program({ title: "promtool", names: ["promtool"], apt: ["prometheus"] });
});
afterAll(() => rmSync(dir, { recursive: true }));

function written(name, content) {
  writeFileSync(join(dir, name), JSON.stringify(content));
  return join(dir, name);
}

test("promtool accepts the alert rules", async () => {
  const { stdout } = await execa(promtool, ["check", "rules", ALERTS_FILE]);
  expect(stdout).toContain(`SUCCESS: ${alerts.length} rules found`);
});

test("promtool accepts every query of the Grafana dashboard", async () => {
  const rules = grafanaQueries.map((expr, i) => ({ record: `q${i}`, expr: expr.replaceAll("$__rate_interval", "1m") }));
  const { stdout } = await execa(promtool, [
    "check",
    "rules",
    written("grafana.yml", { groups: [{ name: "g", rules }] }),
  ]);
  expect(stdout).toContain(`SUCCESS: ${rules.length} rules found`);
});

test("promtool finds no fault with any metric as it is exposed", async () => {
  const times = new Histogram();
  times.observe(3);
  const figures = Object.entries(METRICS).map(([name, [type]]) => [
    name,
    { family: 'a "b"\\\n' },
    type === "histogram" ? times : 1,
  ]);
  const { all } = await execa(promtool, ["check", "metrics"], {
    input: await toPrometheus("shop", figures),
    all: true,
  });
  expect(all).toBe("");
});

/** Twenty minutes of a healthy cache, a sample a minute. */
const HEALTHY = {
  "fresh{}": "1x20",
  'fault{stage="applier"}': "0x20",
  "slot_retained_bytes{}": "1000x20",
  "slot_cap_bytes{}": "20000000000x20",
  'applier_commit_to_redis_seconds_bucket{le="0.1"}': "0+100x20",
  'applier_commit_to_redis_seconds_bucket{le="5"}': "0+100x20",
  'applier_commit_to_redis_seconds_bucket{le="+Inf"}': "0+100x20",
  "applier_bad_records_total{}": "0x20",
  'audit_wrong_total{family="user"}': "0x20",
  'client_mismatches_total{family="user"}': "0x20",
  'client_reads_total{family="user",outcome="redis"}': "0+1000x20",
  'client_bypasses_total{reason="asked"}': "0+500x20",
  'client_overloads_total{family="user"}': "0x20",
  'client_load_errors_total{family="user"}': "0x20",
  "writes_oldest_seconds{}": "0.1x20",
  "writes_set_aside{}": "0x20",
};

const TROUBLES = [
  ["", {}],
  ["TidemarkNotFresh", { "fresh{}": "1x10 0x9" }],
  ["TidemarkStageAtFault", { 'fault{stage="applier"}': "0x10 1x9" }],
  ["TidemarkNotMonitored", { "fresh{}": "1x10 stale" }],
  ["TidemarkSlotNearCap", { "slot_retained_bytes{}": "15000000000x20" }],
  ["TidemarkUncappedSlotGrowing", { "slot_retained_bytes{}": "6000000000x20", "slot_cap_bytes{}": "_" }],
  ["TidemarkSlowInvalidation", { 'applier_commit_to_redis_seconds_bucket{le="0.1"}': "0+50x20" }],
  ["TidemarkBadRecords", { "applier_bad_records_total{}": "0x15 1x4" }],
  ["TidemarkWrongEntries", { 'audit_wrong_total{family="user"}': "0x15 1x4" }],
  ["TidemarkWrongEntries", { 'client_mismatches_total{family="user"}': "0x15 1x4" }],
  ["TidemarkClientsBypassing", { 'client_bypasses_total{reason="untracked"}': "0+200x20" }],
  ["TidemarkReadsFailing", { 'client_overloads_total{family="user"}': "0+50x20" }],
  ["TidemarkReadsFailing", { 'client_load_errors_total{family="user"}': "0+50x20" }],
  ["TidemarkWritesWaiting", { "writes_oldest_seconds{}": "0x10 60+60x9" }],
  ["TidemarkWritesSetAside", { "writes_set_aside{}": "0x15 1x4" }],
] as const;

test("each alert fires on its own trouble alone, and none on a healthy cache", async () => {
  expect(new Set(TROUBLES.map(([name]) => name))).toEqual(new Set(["", ...alerts.map(({ alert }) => alert)]));
  const tests = TROUBLES.map(([name, changed]) => ({
    name: name || "healthy",
    interval: "1m",
    input_series: Object.entries({ ...HEALTHY, ...changed }).map(([series, values]) => ({
      series: `tidemark_${series.replace("{", '{cache="shop",')}`,
      values,
    })),
    promql_expr_test: [
      {
        expr: 'group by (alertname) (ALERTS{alertstate="firing"})',
        eval_time: "20m",
        exp_samples: name ? [{ labels: `{alertname="${name}"}`, value: 1 }] : [],
      },
    ],
  }));
  const { stdout } = await execa(promtool, [
    "test",
    "rules",
    written("test.yml", { rule_files: [ALERTS_FILE], tests }),
  ]);
  expect(stdout).toContain("SUCCESS");
});
