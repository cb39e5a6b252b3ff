import fc from "fast-check";
import { expect, test } from "vitest";
import { CopyStream } from "./copy-stream.ts";

function framed(kind, ...parts) {
  const message = Buffer.concat([Buffer.from(`${kind}????`), ...parts.map((part) => Buffer.from(part))]);
  message.writeUInt32BE(message.length - 1, 1);
  return message;
}

const body = fc.uint8Array({ maxLength: 60 }).map((bytes) => Buffer.from(bytes));
const message = fc.oneof(
  body.map((bytes) => ({ sent: framed("d", "w", Buffer.alloc(24), bytes), heard: [["wal", bytes]] })),
  fc.constant({ sent: framed("d", "k", Buffer.alloc(17)), heard: [["keepalive"]] }),
  fc
    .oneof(
      body.map((bytes) => framed("E", bytes)),
      fc.constant(framed("c")),
    )
    .map((sent) => ({ sent, heard: [["other", sent]] })),
);

test("G8: however the reads cut the stream, each message comes out once, whole and in order", () => {
  const reads = fc.array(fc.integer({ min: 1, max: 150 }), { minLength: 1 });
  const property = fc.property(fc.array(message), reads, (messages, sizes) => {
    const heard = [];
    const stream = new CopyStream({
      wal: ({ bytes }, start, end) => heard.push(["wal", bytes.subarray(start, end)]),
      keepalive: () => heard.push(["keepalive"]),
      other: (bytes) => heard.push(["other", bytes]),
    });
    const bytes = Buffer.concat(messages.map(({ sent }) => sent));
    for (let at = 0, i = 0; at < bytes.length; at += sizes[i++ % sizes.length]) {
      stream.push(bytes.subarray(at, at + sizes[i % sizes.length]));
    }
    expect(heard).toEqual(messages.flatMap((each) => each.heard));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
