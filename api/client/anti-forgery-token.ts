import { sessionsMap } from '#map/sessions.ts';
import type { Failure } from '#model/failure.ts';
import { isRecord } from '#model/validate.ts';
import { send } from './send.ts';

export type TokenOutcome = { token: string; error?: undefined } | { error: Failure };

async function fetchToken(): Promise<TokenOutcome> {
  const opened = await send(sessionsMap.openHttpSession, {});
  const { data, error } = opened.error ? opened : await send(sessionsMap.getAntiForgeryToken, {});
  return error ? { error } : { token: isRecord(data) ? String(data.ok) : '' };
}

/** Holds the token for one store. Calls made together share one fetch. */
export class AntiForgeryToken {
  private current: Promise<TokenOutcome> | undefined;

  get(): Promise<TokenOutcome> {
    this.current ??= fetchToken().then((outcome) => {
      if (outcome.error) this.forget();
      return outcome;
    });
    return this.current;
  }

  forget(): void {
    this.current = undefined;
  }
}
