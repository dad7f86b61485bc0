import * as v from 'valibot';
import { CONTACT_FIELDS } from '#model/accounts/contact-rules.ts';
import * as type from './setting-types.ts';
import { setting, unset } from './setting.ts';

export const people = {
  GROUP_DOMAIN: setting(type.text, 'TRMC', 'The domain that new groups are given.'),
  ADDRESS_LIMITS: setting(
    type.pairsOf(['street', 'city', 'state', 'zip', 'country'], type.integer(2, 255)),
    '',
    'Other length limits for addresses, as `country=60,state=40`. The defaults: street 125, city 75, state 15, zip 10, country 15.',
  ),
  ERASE_AFTER_DAYS: unset(
    type.integer(1, 36_500),
    'A closed account, or a denied or cancelled account request, is [erased](erasure.md) after this long. That includes those from before it was set.',
  ),
  OPTIONAL_CONTACT_FIELDS: setting(
    type.listOf(type.oneOf(CONTACT_FIELDS)),
    '',
    `The fields that an account request and a profile may leave empty, from ${CONTACT_FIELDS.map((name) => `\`${name}\``).join(', ')}.`,
  ),
  RENEWAL_DAYS: setting(
    type.integer(60, 3650),
    '365',
    "Days from an account's approval or renewal to its next renewal. Dates that are already set stay.",
  ),
  INVITATION_DAYS: setting(type.integer(1, 90), '14', "How long an invitation's link works."),
  FREE_MAIL_DOMAINS: setting(
    type.listOf(v.pipe(type.text, v.toLowerCase())),
    'aol.com,gmail.com,gmx.com,hotmail.com,icloud.com,live.com,outlook.com,proton.me,protonmail.com,yahoo.com',
    'Addresses at these domains put a warning on an account request, and are refused in an email change. `,` is an empty list.',
  ),
};
