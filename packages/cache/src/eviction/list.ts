export interface Linked<N> {
  previous: N | undefined;
  next: N | undefined;
}

/** A doubly linked list whose nodes carry their own links, so that moving one allocates nothing. */
export class List<N extends Linked<N>> {
  first: N | undefined = undefined;
  last: N | undefined = undefined;
  size = 0;

  push(node: N): void {
    this.insertAfter(this.last, node);
  }

  /** With no `previous`, the node goes first. */
  insertAfter(previous: N | undefined, node: N): void {
    const next = previous ? previous.next : this.first;
    this.join(previous, node);
    this.join(node, next);
    this.size++;
  }

  remove(node: N): void {
    this.join(node.previous, node.next);
    this.size--;
  }

  moveToEnd(node: N): void {
    if (node === this.last) return;
    this.join(node.previous, node.next);
    this.join(this.last, node);
    this.join(node, undefined);
  }

  private join(left: N | undefined, right: N | undefined): void {
    if (left) left.next = right;
    else this.first = right;
    if (right) right.previous = left;
    else this.last = left;
  }
}
