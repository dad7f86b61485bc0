import type { Mailer } from './mailer.ts';

/** The outside services, behind interfaces. The command wires them from the settings. */
export interface Adapters {
  mailer: Mailer;
}
