/** Judges search these lists for each claim, so their length bounds time as well as memory. */
const MAX_ENTRIES = 1000;

/** The latest entries of one kind, oldest first. */
export class Recent<Entry> {
  readonly all: Entry[] = [];
  hasOverflowed = false;

  /** Returns the entry that had to make room. */
  add(entry: Entry): Entry | undefined {
    if (this.all.push(entry) <= MAX_ENTRIES) return undefined;
    this.hasOverflowed = true;
    return this.all.shift();
  }

  remove(matches: (entry: Entry) => boolean): void {
    for (let index = this.all.length - 1; index >= 0; index -= 1) {
      if (matches(this.all[index] as Entry)) this.all.splice(index, 1);
    }
  }
}
