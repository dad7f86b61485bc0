import { measureCrowds } from './crowds.ts';
import { onCopy, type Stored } from './databases.ts';
import { measureDirectory } from './directory.ts';
import { measureFirstFill } from './first-fill.ts';
import { measureMemory } from './memory.ts';
import { measureRareReads } from './rare-reads.ts';
import type { Figures } from './report.ts';
import { measureReviews } from './reviews.ts';
import { measureSignOn } from './sign-on.ts';
import { measureLatency, measureThroughput } from './speed.ts';
import { measureStalls } from './stalls.ts';
import { measureWebhooks } from './webhooks.ts';
import { measureWrites } from './writes.ts';

interface Part {
  title: string;
  measure: (full: Stored, tenth: Stored) => Promise<Figures>;
  /** For one that an outside service bounds, so that a second database would show nothing new. */
  isOnce?: boolean;
}

/** In order. The longest is last, so that a run which is cut short has all the others. */
export const SERVER_PARTS: Record<string, Part> = {
  throughput: { title: 'Calls a second', measure: measureThroughput },
  latency: { title: 'Latency, p95', measure: measureLatency },
  rare: { title: 'Rarer reads', measure: measureRareReads },
  writes: { title: 'Writes a second', measure: measureWrites },
  'sign-on': { title: 'Single sign-on', measure: measureSignOn },
  memory: { title: 'Start and memory', measure: (full) => measureMemory(full) },
  webhooks: { title: 'From a change to its webhook', measure: measureWebhooks },
  crowds: { title: 'Writes beside work on a crowd', measure: measureCrowds },
  directory: { title: 'OpenLDAP', measure: measureDirectory },
  reviews: { title: 'Access reviews', measure: (full) => onCopy(full, measureReviews) },
  stalls: {
    title: 'Reads and writes beside an import and a cascade',
    measure: (full) => onCopy(full, measureStalls),
  },
  'first-fill': { title: 'The first fill of OpenLDAP and Mailman', measure: measureFirstFill, isOnce: true },
};
