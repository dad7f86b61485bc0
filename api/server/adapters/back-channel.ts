import type { Settings } from '#server/base/settings.ts';
import { whyNotCalled } from '#server/base/transport.ts';
import { fetchFailure } from './advice.ts';

const TIMEOUT_MS = 5000;

/** Posts a form to the address at which a service takes logout tokens, and returns the status. No redirect is followed. */
export async function postToBackChannel(
  settings: Settings,
  address: string,
  form: Record<string, string>,
): Promise<number> {
  const obstacle = whyNotCalled(settings, address);
  if (obstacle) throw new Error(obstacle);
  const response = await fetch(address, {
    method: 'POST',
    body: new URLSearchParams(form),
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => {
    throw new Error(`${address} could not be reached: ${fetchFailure(error)}`);
  });
  await response.body?.cancel();
  return response.status;
}

/** Sends no token, which signs no one out. The standard answer to that is 400. */
export async function checkBackChannel(settings: Settings, address: string): Promise<string> {
  const status = await postToBackChannel(settings, address, {});
  if ([200, 204, 400].includes(status)) return `${address} answers.`;
  throw new Error(`${address} answered ${status}. Check the service's back-channel logout address.`);
}
