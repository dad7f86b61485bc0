import { Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { useFormState } from 'react-final-form';
import { SITE_APPROVED } from '#model/groups/group-rules.ts';
import type { Group } from '#model/groups/groups.ts';
import { longestDurationField } from '#model/groups/membership-end.ts';
import { offeredServices } from '#model/services/services.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { validate } from '#model/validate.ts';
import { useSession } from '#shared/sign-in/session.ts';
import { useSite } from '#shared/site/site.ts';
import { CheckboxField } from '#ui/forms/checkbox.tsx';
import { CheckboxListField, RadioField } from '#ui/forms/choice-fields.tsx';
import { FieldGrid } from '#ui/forms/field-grid.tsx';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { Panel } from '#ui/panel.tsx';
import { DodPreview } from './dod-preview.tsx';
import { isTighter, LimitPreview } from './limit-preview.tsx';
import { PermissionGroupsField } from './permission-groups-field.tsx';

/** Stands for `{id}-admin` in the form, where the group's id may still change. */
export const HIDDEN = 'hidden';

export const NEW_GROUP_DRAFT = { open_access: false, memberConstraint: 'None', visibility: SITE_APPROVED };

const CONSTRAINTS = [
  { value: 'None', label: 'None: no authentication requirements' },
  { value: 'DoD', label: 'DoD: US DoD PKI authentication is required' },
];

/** The fields that requesting a group and editing one have in common. */
export function GroupFields({ existing }: { existing?: Group }): ReactElement {
  const { values } = useFormState<{
    user_group?: string;
    open_access: boolean;
    memberConstraint: string;
    max_membership_days?: string;
  }>({
    subscription: { values: true },
  });
  const site = useSite();
  const typedId = existing?.id ?? values.user_group?.trim() ?? '';
  const id = typedId || 'ID';
  // No one could join a DoD group on a site without certificates. One that is DoD already can still be opened up.
  const offersDod = site.certificate_support || existing?.memberConstraint === 'DoD';
  const limit = validate(longestDurationField, values.max_membership_days ?? '');
  const days = limit.valid && limit.value;
  const isDod = values.memberConstraint === 'DoD';
  const services = offeredServices(site).map((service) => ({ value: service.id, label: service.label }));
  const visibilities = [
    { value: SITE_APPROVED, label: 'Site-approved: everyone can find the group' },
    { value: HIDDEN, label: `Hidden: managed by members of ${id}-admin` },
  ];

  return (
    <>
      <Panel title="Group">
        <Stack gap="5">
          <FieldGrid>
            <TextField
              name={existing ? 'id' : 'user_group'}
              label="Identifier"
              disabled={existing !== undefined}
              autoComplete="off"
              hint="Letters, digits and underscores. It cannot be changed later."
              {...VERBATIM}
            />
            <TextField name="name" label="Name" autoComplete="off" />
          </FieldGrid>
          <TextAreaField name="description" label="Description" limit={GENERAL_TEXT_LIMIT} />
        </Stack>
      </Panel>
      <Panel title="Who can join">
        <Stack gap="5">
          <CheckboxField
            name="open_access"
            label="Open access"
            disabled={isDod && !values.open_access}
            hint="Anyone can join as a user at once. Anything more still needs an admin's approval."
          />
          {offersDod && (
            <RadioField
              name="memberConstraint"
              label="Membership Constraint"
              choices={CONSTRAINTS}
              hint={!existing && 'You become its admin, so DoD needs your account to use a certificate.'}
            />
          )}
          {existing?.memberConstraint === 'None' && isDod && <DodPreview id={existing.id} />}
          <TextField
            name="max_membership_days"
            label="Longest Membership (days)"
            optional
            inputMode="numeric"
            autoComplete="off"
            maxW="32"
            hint={`After this long, a membership ends unless an admin extends it.${existing ? ' For present members it counts from today.' : ''}`}
          />
          {existing && days && isTighter(days, existing) && <LimitPreview id={existing.id} days={days} />}
          {useSession().can('HIDDEN_GROUP') && (
            <RadioField name="visibility" label="Visibility" choices={visibilities} />
          )}
        </Stack>
      </Panel>
      <Panel title="What members can get">
        <Stack gap="5">
          {services.length > 0 && (
            <CheckboxListField
              name="services"
              label="Services"
              choices={services}
              locked={existing?.services}
              hint="A service is taken off on the group's page."
            />
          )}
          <PermissionGroupsField id={typedId} existing={existing?.groups} />
        </Stack>
      </Panel>
    </>
  );
}
