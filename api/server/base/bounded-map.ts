/** Forgets its oldest entries once the sizes of all add up to more than `most`. */
export class BoundedMap<Value> {
  private readonly entries = new Map<string, Value>();
  private total = 0;

  constructor(
    private readonly most: number,
    private readonly sizeOf: (value: Value) => number,
  ) {}

  get(key: string): Value | undefined {
    return this.entries.get(key);
  }

  set(key: string, value: Value): void {
    this.forget(key);
    this.entries.set(key, value);
    this.total += this.sizeOf(value);
    for (const oldest of this.entries.keys()) {
      if (this.total <= this.most) return;
      this.forget(oldest);
    }
  }

  private forget(key: string): void {
    const value = this.entries.get(key);
    if (value !== undefined) this.total -= this.sizeOf(value);
    this.entries.delete(key);
  }
}
