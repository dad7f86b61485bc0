import type { Page } from '@playwright/test';

export const SITE_NAME = 'Gatehouse Demo Website';

export interface Visit {
  /** It names the pictures. */
  name: string;
  /** A username. Without one, nobody is signed in. */
  as?: string;
  address: string;
  /** Where an address that only forwards ends up. */
  leadsTo?: string;
  /** The page's heading, and the start of its title. */
  title: string;
  /** Runs before the page is opened. What it returns is run afterwards, to undo it. */
  stage?: (page: Page) => unknown;
  /** What is done on the page before it is looked at. */
  act?: (page: Page) => Promise<unknown>;
  /** Words of the dialog that is then open. */
  dialog?: string;
  /** Words that the page then shows. */
  shows?: string;
  /** The statuses of the calls that are meant to fail. */
  refusals?: number[];
}

/** A page, followed by its other states. Each of those says only how it differs. */
export function withStates(page: Visit, states: Record<string, Partial<Visit>>): Visit[] {
  const others = Object.entries(states).map(([name, state]) => ({
    ...page,
    ...state,
    name: `${page.name}-${name}`,
  }));
  return [page, ...others];
}

export function answerWith(page: Page, path: string, status: number, json: object) {
  return page.route(`**/accounts/rest${path}`, (route) => route.fulfill({ status, json }));
}

export const UNAVAILABLE = { error: 'The service is unavailable. Please try again later.' };
