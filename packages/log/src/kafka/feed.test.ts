import { sleep } from "@tidemark/common";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Feed, MAX_WAITING_BYTES } from "./feed.ts";

const turn = () => new Promise(setImmediate);

/** One partition of a topic, a fetcher that obeys the feed, and an applier that holds each call until it is let go. */
function rig({ silenceMs = 60_000, bytes = 1 } = {}) {
  const value = Buffer.alloc(bytes);
  const state = { end: 0, fetchAt: 0, isFetching: true, applied: [], held: [], fetchedCount: 0 };
  const feed = new Feed({
    apply: (_, deliveries) =>
      new Promise((resolve) =>
        state.held.push((wanted) => {
          if (wanted === undefined) state.applied.push(...deliveries.map(({ offset }) => offset));
          else state.applied.length = wanted;
          resolve(wanted);
        }),
      ),
    onError: (error) => expect.unreachable(error),
    stopFetching: () => (state.isFetching = false),
    fetchFrom: (_, offset) => Object.assign(state, { isFetching: true, fetchAt: offset ?? state.applied.length }),
    silenceMs,
  });
  const steps = {
    write: () => feed.written(0, { offset: state.end++, value }),
    writeElsewhere: () => state.end++,
    fetch() {
      if (!state.isFetching || state.fetchAt === state.end) return;
      const messages = Array.from({ length: state.end - state.fetchAt }, () => ({ offset: state.fetchAt++, value }));
      state.fetchedCount += messages.length;
      void feed.fetched(0, messages);
    },
    /** The fetch is answered before the writer is. */
    fetchThenAcknowledge() {
      const offset = state.end++;
      steps.fetch();
      feed.written(0, { offset, value });
    },
    /** A fetch that was under way when fetching stopped. */
    fetchLate: () => state.isFetching || void feed.fetched(0, [{ offset: state.fetchAt, value }]),
    apply: () => state.held.shift()?.(),
    rollBack: () => state.held.shift()?.(state.applied.length >> 1),
  };
  const settle = async () => {
    do {
      steps.fetch();
      steps.apply();
      await turn();
    } while (state.held.length > 0 || (state.isFetching && state.fetchAt < state.end));
  };
  onTestFinished(() => feed.reset());
  return { feed, state, steps, settle };
}

async function caughtUp(options?) {
  const made = rig(options);
  made.steps.fetchThenAcknowledge();
  await made.settle();
  expect(made.state.isFetching).toBe(false);
  return made;
}

const upTo = (count) => Array.from({ length: count }, (_, offset) => offset);

test("G8: the applier gets every offset once and in order, whoever wrote it and however it came", async () => {
  const step = fc.constantFrom(...Object.keys(rig().steps));
  const holds = async (names) => {
    const { state, steps, settle } = rig();
    // A heartbeat follows whatever else is written.
    for (const name of [...names, "write"]) {
      steps[name]();
      expect(state.held.length).toBeLessThan(2);
      await turn();
    }
    await settle();
    expect(state.applied).toEqual(upTo(state.end));
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 40, size: "max" }), holds), { seed: 7, numRuns: 300 });
});

test("an applier that has caught up fetches nothing that this process writes", async () => {
  const { feed, state, steps, settle } = await caughtUp();
  for (let i = 0; i < 5; i++) steps.write();
  await settle();
  expect(state).toMatchObject({ applied: upTo(6), fetchedCount: 1 });
  expect(feed.offsets).toEqual([{ partition: 0, offset: 6 }]);
});

test("G2: when the writer falls silent, what others write is fetched", async () => {
  const { state, steps, settle } = await caughtUp({ silenceMs: 50 });
  steps.writeElsewhere();
  await vi.waitFor(() => expect(state.isFetching).toBe(true));
  await settle();
  expect(state.applied).toEqual(upTo(2));
});

test("while Redis does not answer, only so much waits in memory, and the rest is fetched later", async () => {
  const { state, steps, settle } = await caughtUp({ bytes: MAX_WAITING_BYTES / 8 });
  for (let i = 0; i < 100; i++) steps.write();
  expect(state.fetchAt).toBeLessThan(12);
  await settle();
  expect(state).toMatchObject({ applied: upTo(101), isFetching: true });
});

test("after the group changes, a partition is taken from the writer only once it has been fetched again", async () => {
  const { feed, state, steps } = await caughtUp();
  feed.reset();
  steps.write();
  await sleep(0);
  expect(state).toMatchObject({ held: [], isFetching: true });
  expect(feed.offsets).toEqual([]);
});
