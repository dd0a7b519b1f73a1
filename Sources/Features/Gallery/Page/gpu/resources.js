/** What has gone unused for this long is released when something else is loaded. */
const LIFETIME_MS = 20_000;

/**
 * Things on the GPU that take a while to load, by key.
 * @template Value
 */
export class Resources {
  /** @type {Map<string, { usedAt: number, value?: Value, failure?: unknown }>} */
  #entries = new Map();
  #release;
  #onLoad;

  /** @param {(value: Value) => void} release @param {() => void} onLoad Called after a failure too. */
  constructor(release, onLoad) {
    this.#release = release;
    this.#onLoad = onLoad;
  }

  /**
   * Undefined while it loads. Throws if it could not be loaded.
   * @param {string} key
   * @param {() => Promise<Value> | Value} load
   */
  get(key, load) {
    const entry = this.#entries.get(key) ?? this.#add(key, load());
    entry.usedAt = performance.now();
    if (entry.failure) throw entry.failure;
    return entry.value;
  }

  /** @param {string} key @param {Promise<Value> | Value} loaded */
  #add(key, loaded) {
    for (const [oldKey, { usedAt, value, failure }] of this.#entries) {
      if (performance.now() - usedAt < LIFETIME_MS || !(value || failure)) continue;
      if (value) this.#release(value);
      this.#entries.delete(oldKey);
    }
    /** @type {{ usedAt: number, value?: Value, failure?: unknown }} */
    const entry = { usedAt: 0 };
    this.#entries.set(key, entry);
    if (!(loaded instanceof Promise)) entry.value = loaded;
    else
      loaded
        .then(
          (value) => (entry.value = value),
          (error) => (entry.failure = error),
        )
        .finally(this.#onLoad);
    return entry;
  }
}
