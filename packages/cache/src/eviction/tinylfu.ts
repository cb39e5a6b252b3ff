import { WindowClimber } from "./climber.ts";
import { hashKey } from "./hash.ts";
import { type Linked, List } from "./list.ts";
import { FrequencySketch } from "./sketch.ts";
import type { Bounds, Entry, Key, Store } from "./store.ts";

/** The protected segment's part of the main region. */
const PROTECTED_SHARE = 0.8;
/** Counts are halved after this many sightings for each entry held. */
const SIGHTINGS_PER_ENTRY = 20;
const INITIAL_CAPACITY = 64;

interface Node<V> extends Entry<V>, Linked<Node<V>> {
  readonly hash: number;
  segment: Segment<V>;
  /** Whether it has had a hit. */
  reused: boolean;
  /** The `agings` at which its count was found to be full. Until the next, hits need not visit the sketch. */
  fullAt: number;
}

/** Entries in LRU order, the oldest first. */
class Segment<V> extends List<Node<V>> {
  bytes = 0;
}

/**
 * W-TinyLFU (Einziger, Friedman and Manes, "TinyLFU: A Highly Efficient Cache Admission Policy").
 *
 *   new key → window → admission → probation ⇄ protected
 *
 * The window is a plain LRU, which serves bursts. The key it pushes out enters the main region only if the sketch
 * has seen it more often than the key it would displace. A hit, there or back in the window, earns protection.
 * Victims come from probation first, so keys read once pass the protected ones by.
 */
export class TinyLfuStore<V> implements Store<V, Node<V>> {
  private readonly nodes = new Map<Key, Node<V>>();
  private readonly window = new Segment<V>();
  private readonly probation = new Segment<V>();
  private readonly protected = new Segment<V>();
  private readonly climber = new WindowClimber(INITIAL_CAPACITY);
  private sketch = new FrequencySketch(INITIAL_CAPACITY);
  private sightings = 0;
  private agings = 0;

  constructor(private readonly bounds: Bounds) {}

  get size(): number {
    return this.nodes.size;
  }

  hit(node: Node<V>): void {
    if (node.fullAt !== this.agings && !this.count(node.hash)) node.fullAt = this.agings;
    node.reused = true;
    this.climber.hit();
    if (node.segment === this.probation) this.protect(node);
    else node.segment.moveToEnd(node);
  }

  miss(key: Key): void {
    this.count(hashKey(key));
  }

  peek(key: Key): Node<V> | undefined {
    return this.nodes.get(key);
  }

  add(key: Key, value: V, bytes: number): void {
    const node: Node<V> = {
      key,
      value,
      bytes,
      hash: hashKey(key),
      segment: this.window,
      reused: false,
      fullAt: -1,
      previous: undefined,
      next: undefined,
    };
    this.link(node, this.window);
    this.nodes.set(key, node);
    this.climber.added(node.hash, this.size);
  }

  replace(node: Node<V>, value: V, bytes: number): void {
    node.segment.bytes += bytes - node.bytes;
    node.value = value;
    node.bytes = bytes;
  }

  remove(node: Node<V>): void {
    this.unlink(node);
    this.nodes.delete(node.key);
  }

  victim(): Node<V> {
    const resident = this.probation.first ?? this.protected.first;
    if (resident && (!this.windowOverflows() || this.admits(this.window.first!, resident))) {
      this.climber.evicted(resident.hash, "main");
      return resident;
    }
    // The winner goes to the back, or one resident with a high count, earned or by collision, would bar every key.
    if (resident) resident.segment.moveToEnd(resident);
    const candidate = this.window.first!;
    this.climber.evicted(candidate.hash, "window");
    return candidate;
  }

  /** What still overflows the window has won its admission, or found room to spare. */
  settle(): void {
    while (this.windowOverflows()) {
      const node = this.window.first!;
      if (node.reused) this.protect(node);
      else this.move(node, this.probation);
    }
    if (this.size > this.sketch.capacity) this.grow();
  }

  entries(): Iterable<Node<V>> {
    return this.nodes.values();
  }

  private admits(candidate: Node<V>, resident: Node<V>): boolean {
    return this.sketch.estimate(candidate.hash) > this.sketch.estimate(resident.hash);
  }

  /** False if the count was full. */
  private count(hash: number): boolean {
    if (!this.sketch.increment(hash)) return false;
    if (++this.sightings >= SIGHTINGS_PER_ENTRY * Math.max(this.size, INITIAL_CAPACITY)) {
      this.sketch.halve();
      this.sightings >>>= 1;
      this.agings++;
    }
    return true;
  }

  /** The tables double with the contents: a bound may be far off, and one in bytes says nothing of entries. */
  private grow(): void {
    const larger = new FrequencySketch(this.sketch.capacity * 2);
    for (const { hash } of this.nodes.values()) larger.raise(hash, this.sketch.estimate(hash));
    this.sketch = larger;
    this.climber.resize(larger.capacity);
  }

  private protect(node: Node<V>): void {
    this.move(node, this.protected);
    while (this.exceeds(this.protected, (1 - this.climber.share) * PROTECTED_SHARE)) {
      this.move(this.protected.first!, this.probation);
    }
  }

  private windowOverflows(): boolean {
    return this.exceeds(this.window, this.climber.share);
  }

  /** Whether a segment holds more than its share of either bound. A share of the entries is at least one. */
  private exceeds(segment: Segment<V>, share: number): boolean {
    return segment.size > Math.max(1, share * this.bounds.maxEntries) || segment.bytes > share * this.bounds.maxBytes;
  }

  private move(node: Node<V>, to: Segment<V>): void {
    this.unlink(node);
    this.link(node, to);
  }

  private link(node: Node<V>, segment: Segment<V>): void {
    node.segment = segment;
    segment.push(node);
    segment.bytes += node.bytes;
  }

  private unlink(node: Node<V>): void {
    node.segment.remove(node);
    node.segment.bytes -= node.bytes;
  }
}
