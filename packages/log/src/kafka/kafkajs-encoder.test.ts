import { createRequire } from "node:module";
import fc from "fast-check";
import Encoder from "kafkajs/src/protocol/encoder.js";
import { expect, test } from "vitest";
import { thinEncoder } from "./kafkajs-encoder.ts";

thinEncoder();
const require = createRequire(import.meta.url);
delete require.cache[require.resolve("kafkajs/src/protocol/encoder.js")];
const Original = require("kafkajs/src/protocol/encoder.js");

const bytes = fc
  .tuple(fc.constantFrom(0, 1, 100, 1023, 1024, 5000), fc.string({ minLength: 1 }))
  .map(([size, fill]) => Buffer.alloc(size, fill));
const { steps } = fc.letrec((tie) => ({
  steps: fc.array(tie("step"), { maxLength: 5 }),
  step: fc.oneof(
    { maxDepth: 4 },
    fc.tuple(fc.constantFrom("writeBytes", "writeBuffer", "writeVarIntBytes"), bytes),
    fc.tuple(fc.constantFrom("writeInt32", "writeInt64", "writeVarInt"), fc.integer()),
    fc.tuple(fc.constantFrom("writeString", "writeBytes"), fc.option(fc.string({ unit: "binary" }))),
    fc.tuple(fc.constantFrom("nest", "list", "sizeThenBytes"), tie("steps")),
  ),
}));

function encode(Class, steps) {
  const encoder = new Class();
  for (const [method, value] of steps) {
    const inner = Array.isArray(value) && encode(Class, value);
    if (method === "nest") encoder.writeEncoder(inner);
    else if (method === "list") encoder.writeArray([inner, inner], "object");
    else if (method === "sizeThenBytes") encoder.writeInt32(inner.size()).writeBytes(inner.buffer).writeEncoder(inner);
    else encoder[method](value);
  }
  return encoder;
}

test("the thinned encoder writes the bytes that kafkajs's own does", () => {
  expect(new Encoder().buf.length).toBeLessThan(new Original().buf.length);
  const agrees = (each) => encode(Encoder, each).buffer.equals(encode(Original, each).buffer);
  fc.assert(fc.property(steps, agrees), { seed: 7, numRuns: 500 });
});
