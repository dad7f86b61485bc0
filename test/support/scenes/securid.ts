import { TOTP } from 'otpauth';
import { addAccount, mailedCode, type Persona } from '#test/support/personas.ts';
import type { Site } from '#test/support/site.ts';

export const PIN = '11112222';
export const STRONG_PIN = '58203917';

const pinFor = (site: Site) => (site.core.settings.HARDENED ? STRONG_PIN : PIN);

/** What an authenticator with this seed shows, `steps` half-minutes from the site's present time. */
export function codeAt(site: Site, seed: string, steps = 0) {
  return new TOTP({ secret: seed, digits: 8 }).generate({
    timestamp: site.clock.now().getTime() + steps * 30_000,
  });
}

export function signInWithPasscode(site: Site, id: string, token: string, caller = site.visitor()) {
  return caller.postSolved('/securid/validate-securid-token', { id, token });
}

/** Enrols through the API, and moves the clock on to a code that has not been used. Returns the seed. */
export async function enrol(site: Site, bearer: string): Promise<string> {
  const visitor = site.visitor();
  const { seed } = (await visitor.post('/securid/enrolment', {}, { bearer })).body;
  const { status, text } = await visitor.post(
    '/securid/enrolment/confirm',
    { pin: pinFor(site), oneTimeCode: codeAt(site, seed) },
    { bearer },
  );
  if (status !== 200) throw new Error(`The enrolment was refused: ${text}`);
  site.clock.advance({ seconds: 30 });
  return seed;
}

export async function addSecurIdHolder(site: Site, persona: Persona) {
  const account = await addAccount(site, { ...persona, authenticationType: 'securid' });
  const seed = await enrol(site, await mailedCode(site, account.email, 'authenticator'));
  return { ...account, seed, passcode: (steps = 0) => pinFor(site) + codeAt(site, seed, steps) };
}
