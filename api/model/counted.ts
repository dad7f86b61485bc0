/** Such as "1,200", whatever the reader's locale. */
export function figure(count: number): string {
  return count.toLocaleString('en-US');
}

/** Such as "1 day" or "1,200 rows". */
export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}
