import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

/** Makes garbage that lives long enough for V8 to grow the young generation, and gives that generation's largest size. */
function youngMegabytes(prelude = "", afterLoading = "") {
  const script = `
    import { getHeapSpaceStatistics } from "node:v8";
    ${prelude}
    // As loading the code does, this keeps a lot alive within one turn.
    const code = Array.from({ length: 300_000 }, (_, i) => [i]);
    ${afterLoading}
    const kept = [code];
    let largest = 0;
    for (let turn = 0; turn < 400; turn++) {
      kept[turn % 20] = Array.from({ length: 5000 }, (_, i) => [turn, i]);
      largest = Math.max(largest, getHeapSpaceStatistics().find((each) => each.space_name === "new_space").space_size);
      await new Promise(setImmediate);
    }
    console.log(largest / 2 ** 20);`;
  const args = ["--import", "tsx", "--input-type=module", "--eval", script];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  // V8 complains here of a flag that it does not know.
  expect(stderr).toBe("");
  return Number(stdout);
}

test("the young generation stops growing well short of where V8 would take it", () => {
  const heap = JSON.stringify(new URL("./heap.ts", import.meta.url));
  const steered = youngMegabytes(
    `const heap = await import(${heap}); heap.keepHeapSmall();`,
    "heap.allowSomeGrowth();",
  );
  expect(steered).toBeLessThanOrEqual(youngMegabytes() / 2);
}, 30_000);
