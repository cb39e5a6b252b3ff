import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/** Both halves. It is room enough for a batch to die young. */
const YOUNG_BYTES = 8 << 20;
/** Any less, and the copies that kafkajs makes of each batch would keep setting off full collections. */
const OLD_GROWTH_PERCENT = 150;

function growYoungBy(factor: number): void {
  setFlagsFromString(`--semi-space-growth-factor=${factor}`);
}

/**
 * The service keeps about 20 MB alive, but V8 would let its garbage grow to several times that. V8 reads the size of the
 * young generation only at launch, which is the user's, so this stops its growth instead.
 */
export function keepHeapSmall(): void {
  setFlagsFromString(`--heap-growing-percent=${OLD_GROWTH_PERCENT}`);
  // So little survives that waking other threads costs more than it saves.
  setFlagsFromString("--no-parallel-scavenge");
  growYoungBy(1);
}

/** Call it once the code is loaded. Loading can double the young generation several times before an observer runs. */
export function allowSomeGrowth(): void {
  let factor = 1;
  const steer = (): void => {
    const young = getHeapSpaceStatistics().find((space) => space.space_name === "new_space")?.space_size ?? 0;
    const wanted = young < YOUNG_BYTES ? 2 : 1;
    if (wanted !== factor) growYoungBy(wanted);
    factor = wanted;
  };
  new PerformanceObserver(steer).observe({ entryTypes: ["gc"] });
}
