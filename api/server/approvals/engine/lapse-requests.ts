import { counted } from '#model/counted.ts';
import { daysAfter } from '#model/days.ts';
import { CASCADES_PER_CHANGE } from '#server/base/batches.ts';
import type { Change, Reader } from '#server/core/change.ts';
import { requestsOpenSince, waitingSince } from '#server/store/requests/waiting-requests.ts';
import { advanceRequest } from './advance-request.ts';
import { tellOfLapse } from './notices.ts';

/** For an open request. Undefined where the site lets them wait. */
export async function lapseTimeOf({ db, settings }: Reader, requestId: number): Promise<Date | undefined> {
  const days = settings.REQUEST_LAPSE_DAYS;
  return days === undefined ? undefined : daysAfter(await waitingSince(db, requestId), days);
}

export async function lapseRequests(change: Change): Promise<'more' | undefined> {
  const days = change.settings.REQUEST_LAPSE_DAYS;
  if (days === undefined) return undefined;
  const requests = await requestsOpenSince(change.db, daysAfter(change.now, -days), CASCADES_PER_CHANGE);
  for (const request of requests) {
    const missing = request.status === 'incomplete' ? 'Its question was not answered' : 'It was not decided';
    const comment = `${missing} within ${counted(days, 'day')}.`;
    const lapsed = await advanceRequest(change, request, { action: 'lapse', comment, author: change.author });
    await tellOfLapse(change, lapsed, comment);
  }
  return requests.length === CASCADES_PER_CHANGE ? 'more' : undefined;
}
