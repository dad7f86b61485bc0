/**
 * Gives a function that watches for another thread's next message. While other programs keep the cores busy, the two
 * threads share one, and watching only keeps the other from answering. So after failures in a row it skips 1, 3, 7…
 * watches. Its text also runs in SQLite's writer thread, so it may use nothing from outside itself.
 */
export function watcher<Message>(
  receive: () => { message: Message } | undefined,
  ms: number,
): () => Message | undefined {
  const mostSkipped = 64;
  let pause = 0;
  let toSkip = 0;
  return () => {
    if (toSkip-- > 0) return undefined;
    for (const end = performance.now() + ms; performance.now() < end;) {
      const received = receive();
      if (!received) continue;
      pause = 0;
      return received.message;
    }
    toSkip = pause;
    pause = Math.min(2 * pause + 1, mostSkipped);
    return undefined;
  };
}
