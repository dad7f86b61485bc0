import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { type Issued, ROOT } from '#test/support/doubles/pki.ts';
import { type CARD_ROUTES, type CardSite, prepareCardSite } from '#test/support/programs/card-site.ts';
import { findChromium } from '#test/support/programs/chromium.ts';
import { outputOf } from '#test/support/programs/programs.ts';
import { test as base, collectProblems } from './browser.ts';

interface Fixtures {
  cardSite: (route: (typeof CARD_ROUTES)[number]) => Promise<CardSite>;
  /**
   * A Chromium of their own, which trusts the test root and holds the card in its own store. Playwright's
   * `clientCertificates` would do the handshake in a proxy, and so show nothing of what the browser does.
   */
  personWithCard: (site: CardSite, card?: Issued) => Promise<Page>;
}

function prepareHome(home: string, card: Issued | undefined, cardUrl: string) {
  const store = join(home, '.pki/nssdb');
  mkdirSync(store, { recursive: true });
  outputOf('certutil', ['-N', '-d', `sql:${store}`, '--empty-password']);
  outputOf('certutil', ['-A', '-d', `sql:${store}`, '-n', 'root', '-t', 'C,,', '-a'], ROOT.pem);
  if (card) {
    const [pem, bundle] = [join(home, 'card.pem'), join(home, 'card.p12')];
    writeFileSync(pem, card.keyPem + card.pem);
    outputOf('openssl', ['pkcs12', '-export', '-in', pem, '-out', bundle, '-passout', 'pass:']);
    outputOf('pk12util', ['-i', bundle, '-d', `sql:${store}`, '-W', '']);
  }
  // Answers the prompt for the card origin alone. A prompt from any other would hang the test.
  const exceptions = { auto_select_certificate: { [`${cardUrl},*`]: { setting: { filters: [{}] } } } };
  mkdirSync(join(home, 'profile/Default'), { recursive: true });
  writeFileSync(
    join(home, 'profile/Default/Preferences'),
    JSON.stringify({ profile: { content_settings: { exceptions } } }),
  );
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async cardSite({}, provide) {
    const sites: CardSite[] = [];
    await provide(async (route) => {
      const site = await prepareCardSite(route);
      sites.push(site);
      return site;
    });
    await Promise.all(sites.map((site) => site.remove()));
  },

  async personWithCard({ playwright, launchOptions }, provide) {
    const endings: (() => Promise<void>)[] = [];
    const problems: string[] = [];
    await provide(async (site, card) => {
      const home = mkdtempSync(join(tmpdir(), 'gatehouse-browser-'));
      prepareHome(home, card, site.cardUrl);
      const context = await playwright.chromium.launchPersistentContext(join(home, 'profile'), {
        ...launchOptions,
        // The headless shell has no profile, and so cannot be told which card to show.
        executablePath: findChromium(),
        // A window with no address bar starts in half the time.
        args: [...(launchOptions.args ?? []), '--app=data:,'],
        baseURL: site.url,
        env: { ...process.env, HOME: home },
      });
      endings.push(() =>
        context.close().then(() => rmSync(home, { recursive: true, force: true, maxRetries: 3 })),
      );
      collectProblems(context, problems);
      return context.pages()[0];
    });
    await Promise.all(endings.map((end) => end()));
    expect(problems).toEqual([]);
  },
});
