type Listener<Value> = (value: Value) => void;

/** A typed event source that needs nothing of Node or the DOM. */
export class Emitter<Events> {
  private readonly listeners = new Map<keyof Events, Set<Listener<never>>>();

  /** Returns a function that removes the listener. */
  on<Name extends keyof Events>(name: Name, listener: Listener<Events[Name]>): () => void {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  protected emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    for (const listener of [...(this.listeners.get(name) ?? [])]) {
      try {
        listener(value as never);
      } catch (error) {
        // Rethrown later, so that the other listeners still run and the error is still reported.
        setTimeout(() => {
          throw error;
        });
      }
    }
  }
}
