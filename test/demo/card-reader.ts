import { API_BASE, CARD_PATH } from '#map/endpoint.ts';
import { type Issued, ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import { showing } from '#test/support/scenes/cards.ts';
import type { Cast } from './cast.ts';
import type { DemoSite } from './demo-site.ts';
import { PEOPLE } from './people.ts';

const FIRST_HOLDER = PEOPLE.find(({ method }) => method === 'certificate')?.username ?? '';

/** Shows the inserted card with each call that asks for one, as a proxy would. It starts with a card holder's. */
export function addCardReader({ app }: DemoSite, cast: () => Cast) {
  let inserted: Issued | undefined;
  app.addHook('onRequest', async ({ url, headers }) => {
    if (!url.startsWith(API_BASE + CARD_PATH) || headers['x-client-cert']) return;
    const card = inserted ?? cast().cardOf(FIRST_HOLDER);
    if (card) Object.assign(headers, showing(card).headers);
  });
  app.get<{ Params: { username: string } }>('/demo/card/:username', async ({ params }, reply) => {
    const card = cast().cardOf(params.username);
    inserted = card ?? (await makeCard(ISSUER));
    return reply.redirect(card ? '/login' : '/request-account');
  });
}
