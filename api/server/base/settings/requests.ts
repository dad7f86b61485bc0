import * as type from './setting-types.ts';
import { unset } from './setting.ts';

export const requests = {
  REQUEST_REMINDER_DAYS: unset(
    type.integer(0, 365),
    'Those who can decide a request are reminded once it has waited this many days, and then weekly. `0` is never. Unset, it is `3`, or `0` on a site that began with 0.1.0.',
  ),
  REQUEST_ESCALATION_DAYS: unset(
    type.integer(0, 365),
    'The same for site admins, whoever decides the request. Unset, it is `10`, or `0` on a site that began with 0.1.0.',
  ),
  REQUEST_LAPSE_DAYS: unset(
    type.integer(1, 3650),
    'A request that has waited this many days is cancelled, and its requester is told. It applies to those that already wait.',
  ),
};
