/** Node's arguments that start a process this many hours in the future. The server itself has no such setting. */
export function clockShift(hours: number) {
  const preload = `
    const now = Date.now;
    const shiftedNow = () => now() + ${hours * 3_600_000};
    Date.now = shiftedNow;
    globalThis.Date = new Proxy(Date, {
      construct: (target, given, newTarget) =>
        Reflect.construct(target, given.length === 0 ? [shiftedNow()] : given, newTarget),
    });`;
  return hours === 0 ? [] : ['--import', `data:text/javascript,${encodeURIComponent(preload)}`];
}
