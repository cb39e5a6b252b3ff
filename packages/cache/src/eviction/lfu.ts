import { type Linked, List } from "./list.ts";
import type { Entry, Key, Store } from "./store.ts";

interface Node<V> extends Entry<V>, Linked<Node<V>> {
  bucket: Bucket<V>;
}

/** The entries with one number of hits, least recently used first. Never empty. */
interface Bucket<V> extends Linked<Bucket<V>> {
  readonly hits: number;
  readonly nodes: List<Node<V>>;
}

/** LFU in constant time: buckets are kept in order of hits, and a hit moves an entry to the neighbouring bucket. */
export class LfuStore<V> implements Store<V, Node<V>> {
  private readonly nodes = new Map<Key, Node<V>>();
  private readonly buckets = new List<Bucket<V>>();
  private writtenKey: Key | undefined;

  get size(): number {
    return this.nodes.size;
  }

  hit(node: Node<V>): void {
    const bucket = this.bucketAfter(node.bucket, node.bucket.hits + 1);
    this.leaveBucket(node);
    node.bucket = bucket;
    bucket.nodes.push(node);
  }

  peek(key: Key): Node<V> | undefined {
    return this.nodes.get(key);
  }

  add(key: Key, value: V, bytes: number): void {
    const bucket = this.bucketAfter(undefined, 0);
    const node: Node<V> = { key, value, bytes, bucket, previous: undefined, next: undefined };
    bucket.nodes.push(node);
    this.nodes.set(key, node);
    this.writtenKey = key;
  }

  replace(node: Node<V>, value: V, bytes: number): void {
    node.value = value;
    node.bytes = bytes;
    this.writtenKey = node.key;
  }

  remove(node: Node<V>): void {
    this.leaveBucket(node);
    this.nodes.delete(node.key);
  }

  /** Spares the entry being written. Otherwise no key could enter once every resident had a hit. */
  victim(): Node<V> {
    const coldest = this.buckets.first!.nodes.first!;
    if (coldest.key !== this.writtenKey) return coldest;
    return coldest.next ?? coldest.bucket.next!.nodes.first!;
  }

  entries(): Iterable<Node<V>> {
    return this.nodes.values();
  }

  private bucketAfter(previous: Bucket<V> | undefined, hits: number): Bucket<V> {
    const next = previous ? previous.next : this.buckets.first;
    if (next?.hits === hits) return next;
    const bucket: Bucket<V> = { hits, nodes: new List(), previous: undefined, next: undefined };
    this.buckets.insertAfter(previous, bucket);
    return bucket;
  }

  private leaveBucket(node: Node<V>): void {
    node.bucket.nodes.remove(node);
    if (node.bucket.nodes.size === 0) this.buckets.remove(node.bucket);
  }
}
