import { add, type Duration } from 'date-fns';

/** Stands still until it is moved. It starts at the real time, which the ALTCHA library also reads. */
export function testClock() {
  let time = new Date();
  return {
    now: () => time,
    advance(duration: Duration) {
      time = add(time, duration);
    },
  };
}
