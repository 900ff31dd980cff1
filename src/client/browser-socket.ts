// Stands in for the package `ws` in the browser build.
export const { WebSocket } = globalThis as { WebSocket?: unknown };
