#!/usr/bin/env node
import { keepHeapSmall } from "./heap.ts";

// Loading the rest is enough to grow the heap, so this comes first.
if (process.argv.includes("run")) keepHeapSmall();
await import("./main.ts");
