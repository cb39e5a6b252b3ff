import { readdirSync, readFileSync } from "node:fs";

/** The unit of /proc/PID/stat on every Linux platform that Node supports. */
const TICK_MS = 10;

function ticksMs(pid: number, firstField: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return (Number(fields[firstField - 3]) + Number(fields[firstField - 2])) * TICK_MS;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** User and system time of these processes so far. */
export function cpuMsOf(pids: readonly number[]): number {
  return sum(pids.map((pid) => ticksMs(pid, 14)));
}

/** The same to the nanosecond, but only right for processes whose threads never end. */
export function fineCpuMsOf(pids: readonly number[]): number {
  const threads = pids.flatMap((pid) => readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`));
  return sum(threads.map((thread) => Number.parseInt(readFileSync(`${thread}/schedstat`, "utf8"), 10))) / 1e6;
}

/** User and system time of all the children of a process that have ended. */
export function endedChildrenCpuMs(pid: number = process.pid): number {
  return ticksMs(pid, 16);
}

/** The sum of each process's highest resident size. */
export function peakMegabytesOf(pids: readonly number[]): number {
  return sum(pids.map((pid) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]))) / 1024;
}
