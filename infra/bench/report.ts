import type { Result } from "./measure.ts";

/** What `--json` holds. */
export interface Report {
  command: string;
  machine: Record<string, string>;
  suites: Record<string, { seconds: number; results: Result[]; error?: string }>;
}

/** Three significant digits. */
export function rounded(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

/** A Markdown table that also reads well in a terminal. */
export function formatTable(header: string[], rows: string[][]): string {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]!.length)));
  return [header, widths.map((width) => "-".repeat(width)), ...rows]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`)
    .join("\n");
}

export function formatResult({ title, unit, figures }: Result): string {
  const rows = figures.map(({ name, side, value, values, wallMs, cpuMs, cpuUsPerOp }) => [
    side === "context" ? `(${name})` : name,
    rounded(value),
    `${rounded(Math.min(...values))} to ${rounded(Math.max(...values))}`,
    ...[wallMs, cpuMs, cpuUsPerOp].map(rounded),
  ]);
  return `${title}\n\n${formatTable(["", unit, "range", "wall ms", "CPU ms", "CPU µs each"], rows)}\n`;
}

function formatTarget({ target, better, unit }: Result): string {
  if (!target) return "";
  const bar = "ratio" in target ? `${rounded(target.ratio)}×` : `${rounded(target.figure)} ${unit}`;
  return `${better === "higher" ? "≥" : "≤"} ${bar}`;
}

export function targetsOf(report: Report): Result[] {
  return Object.values(report.suites).flatMap(({ results }) => results.filter((result) => result.target));
}

export function formatTargets(results: Result[]): string {
  const rows = results.map((result) => {
    const { title, unit, ours, peer, ratio, met } = result;
    return [
      `${title} (${unit})`,
      ours ? rounded(ours.value) : "",
      peer ? `${rounded(peer.value)} ${peer.name}` : "",
      ratio === undefined ? "" : `${rounded(ratio)}×`,
      formatTarget(result),
      met === undefined ? "" : met ? "yes" : "NO",
    ];
  });
  return formatTable(["", "Tidemark", "Best peer", "Ratio", "Target", "Met"], rows);
}
