import { Grid } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { type AccountFilter, daysIn, OVER, WITHIN } from '#model/accounts/account-list.ts';
import { SITE_ROLE_LABELS } from '#model/accounts/permissions.ts';
import { offeredServices } from '#model/services/services.ts';
import { METHOD_NAMES } from '#shared/accounts/method-names.ts';
import { useSite } from '#shared/site/site.ts';
import { SelectField } from '#ui/forms/select-field.tsx';

type Wording<Name extends keyof AccountFilter> = [Name, string, Partial<Record<AccountFilter[Name], string>>];
type AnyWording = { [Name in keyof AccountFilter]: Wording<Name> }[keyof AccountFilter];

const AHEAD = Object.fromEntries(WITHIN.map((span) => [span, `Next ${daysIn(span)} days`]));
const LATELY = Object.fromEntries(WITHIN.map((span) => [span, `Last ${daysIn(span)} days`]));
const LONG_AGO = Object.fromEntries(OVER.map((span) => [span, `Over ${daysIn(span)} days ago`]));

export function FilterFields(): ReactElement {
  const services = Object.fromEntries(offeredServices(useSite()).map(({ id, label }) => [id, label]));
  const filters: AnyWording[] = [
    ['status', 'Status', { active: 'Active', locked: 'Locked', closed: 'Closed', erased: 'Erased' }],
    ['kind', 'Kind', { person: 'People', service: 'Service accounts' }],
    ['role', 'Site role', { staff: 'All staff', ...SITE_ROLE_LABELS, none: 'No role' }],
    // Every method, as accounts can remain on one that the site has dropped.
    ['method', 'Method', METHOD_NAMES],
    ['second_factor', 'Second factor', { on: 'On', off: 'Off' }],
    ['service', 'Service', services],
    ['last_sign_in', 'Last sign-in', { dormant: 'Dormant', never: 'Never', ...LATELY, ...LONG_AGO }],
    ['renewal', 'Renewal due', { overdue: 'Overdue', ...AHEAD }],
    ['end_date', 'End date', { set: 'Has one', none: 'Has none', passed: 'Passed', ...AHEAD }],
  ];
  return (
    <Grid
      templateColumns={{ base: 'repeat(2, 1fr)', md: 'repeat(3, 1fr)', xl: 'repeat(5, 1fr)' }}
      gap="3"
      alignItems="start"
    >
      {filters.map(([name, label, choices]) => (
        <SelectField
          key={name}
          name={name}
          label={label}
          choices={Object.entries({ '': 'Any', ...choices }).map(([value, words]) => ({
            value,
            label: words,
          }))}
          unmarked
        />
      ))}
    </Grid>
  );
}
