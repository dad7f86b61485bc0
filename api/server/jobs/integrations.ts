import type { Adapters } from '#server/adapters/adapters.ts';
import type { Settings } from '#server/base/settings.ts';

/** An outside service, as the sync-status page and `gatehouse doctor` see it. */
export interface Integration {
  /** The types of its jobs start with this and a hyphen. */
  name: string;
  label: string;
  /**
   * Undefined where the site does not use the service. Otherwise it tries the service, and resolves
   * with what it found or throws with what to fix.
   */
  probe: (adapters: Adapters, settings: Settings) => (() => Promise<string>) | undefined;
}

export const INTEGRATIONS: Integration[] = [
  { name: 'mail', label: 'Mail', probe: ({ mailer }) => mailer.check },
  { name: 'mailman', label: 'Mailman', probe: ({ listServer }) => listServer?.check },
];
