import { until } from "../kit/index.ts";
import type { Server, TcpProxy } from "../stack/index.ts";
import type { Dice } from "./dice.ts";
import type { Rig } from "./rig.ts";

export interface Scene extends Rig {
  dice: Dice;
  /** Which of the cache servers this episode harms. */
  target: number;
  /** Waits until every client has hits again. */
  awaitHits(): Promise<void>;
  /** Lets the fault last a while. Another may come and go meanwhile. */
  hold(): Promise<unknown>;
}

/** Does harm, and returns once it has undone what an operator or a supervisor would undo. */
export type Fault = (scene: Scene) => Promise<unknown>;

export const STEP_TIMEOUT_MS = 120_000;

/** A step of a fault may meet a deadlock, or a connection that an earlier fault broke. */
export async function insist(what: string, step: () => Promise<unknown>): Promise<void> {
  await until(what, () => step().then(() => true), STEP_TIMEOUT_MS);
}

export function between(harm: Fault, heal: Fault): Fault {
  return async (scene) => {
    await harm(scene);
    await scene.hold();
    await heal(scene);
  };
}

export function serverFaults(name: string, of: (scene: Scene) => Server): Record<string, Fault> {
  const start: Fault = (scene) => insist(`${name} starts`, () => of(scene).start());
  return {
    [`${name}.kill`]: between((scene) => of(scene).kill(), start),
    [`${name}.freeze`]: between(
      (scene) => of(scene).freeze(),
      (scene) => of(scene).thaw(),
    ),
  };
}

export function linkFaults(name: string, of: (scene: Scene) => TcpProxy[]): Record<string, Fault> {
  const all = (action: "cut" | "blackhole" | "heal"): Fault => {
    return (scene) => Promise.all(of(scene).map((proxy) => proxy[action]()));
  };
  return {
    [`${name}.cut`]: between(all("cut"), all("heal")),
    [`${name}.blackhole`]: between(all("blackhole"), all("heal")),
  };
}
