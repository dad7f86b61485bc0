import { TOTP } from 'otpauth';
import type { Caller } from '#test/support/caller.ts';
import { SoftPasskey } from '#test/support/doubles/passkey.ts';

/** A test's site or the demo's. */
interface AnySite {
  core: { clock: () => Date; site: { passkey_origin: string } };
}

type Quirks = Parameters<SoftPasskey['get']>[1];

async function bodyOf(call: ReturnType<Caller['post']>) {
  const { status, text, body } = await call;
  if (status !== 200) throw new Error(`The call was refused: ${text}`);
  return body;
}

/** What an app with this seed shows, `steps` half-minutes from the site's present time. */
export function appCode(site: AnySite, seed: string, steps = 0) {
  return new TOTP({ secret: seed }).generate({ timestamp: site.core.clock().getTime() + steps * 30_000 });
}

/** Sets an app up through the API. That spends the present code, so `code` gives the next by default. */
export async function addApp(site: AnySite, caller: Caller) {
  const { seed } = await bodyOf(caller.post('/second-factor/app/offer'));
  const { recovery_codes } = await bodyOf(caller.post('/second-factor/app', { code: appCode(site, seed) }));
  return {
    seed: seed as string,
    recoveryCodes: recovery_codes as string[],
    code: (steps = 1) => appCode(site, seed, steps),
  };
}

export async function addPasskey(
  site: AnySite,
  caller: Caller,
  { name = 'Laptop', isSynced = false, as_second_factor = false } = {},
) {
  const key = new SoftPasskey(site.core.site.passkey_origin, isSynced);
  const { options } = await bodyOf(caller.post('/passkeys/options'));
  const { recovery_codes } = await bodyOf(
    caller.post('/passkeys', { name, as_second_factor, passkey: key.create(options) }),
  );
  return Object.assign(key, { recoveryCodes: recovery_codes as string[] });
}

/** The key's answer to a new challenge for this browser. */
export async function touch(caller: Caller, key: SoftPasskey, quirks?: Quirks) {
  return key.get((await bodyOf(caller.post('/sessions/passkey/options'))).options, quirks);
}

export async function signInWithPasskey(caller: Caller, key: SoftPasskey, quirks?: Quirks) {
  return caller.post('/sessions/passkey', { passkey: await touch(caller, key, quirks) });
}

/** Both steps. `factor` has a `code` or a `passkey`. */
export async function signInWithFactor(
  caller: Caller,
  account: { username: string; token: string },
  factor: object,
) {
  const { challenge } = (await caller.signIn(account.username, account.token)).body;
  return caller.post('/sessions/second-factor', { challenge, ...factor });
}

export async function securityOf(caller: Caller, username: string) {
  return bodyOf(caller.get(`/accounts/${username}/security`));
}
