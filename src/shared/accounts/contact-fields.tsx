import { Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { type ContactField, mayBeLeftOut } from '#model/accounts/contact-rules.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { useSite } from '#shared/site/site.ts';
import { FieldGrid } from '#ui/forms/field-grid.tsx';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { Panel } from '#ui/panel.tsx';

const abbreviate = (limit: number): string => `Up to ${limit} characters. Abbreviate if needed.`;

/** The fields of `ContactDetails`, and the reason for the account. */
export function ContactFields(): ReactElement {
  const site = useSite();
  const limits = site.address_limits;
  const isOptional = (field: ContactField): boolean => mayBeLeftOut(site, field);
  return (
    <>
      <Panel title="Contact">
        <FieldGrid>
          <TextField
            name="phone"
            optional={isOptional('phone')}
            label="Phone"
            type="tel"
            autoComplete="tel"
          />
          <TextField
            name="address.street"
            optional={isOptional('street')}
            label="Street Address"
            autoComplete="address-line1"
          />
          <TextField
            name="address.city"
            optional={isOptional('city')}
            label="City/Town/Locality"
            autoComplete="address-level2"
          />
          <TextField
            name="address.zip"
            optional={isOptional('zip')}
            label="Postal/Post Code"
            autoComplete="postal-code"
          />
          <TextField
            name="address.state"
            optional={isOptional('state')}
            label="State/Province/Territory"
            autoComplete="address-level1"
            hint={abbreviate(limits.state)}
          />
          <TextField
            name="address.country"
            optional={isOptional('country')}
            label="Country"
            autoComplete="country-name"
            hint={abbreviate(limits.country)}
          />
        </FieldGrid>
      </Panel>
      <Panel title="Work">
        <Stack gap="5">
          <FieldGrid>
            <TextField
              name="company"
              optional={isOptional('company')}
              label="Company or Government Symbol"
              autoComplete="organization"
            />
            <TextField name="project" optional={isOptional('project')} label="Project" autoComplete="off" />
          </FieldGrid>
          <TextAreaField
            name="reason"
            label="Reason"
            limit={GENERAL_TEXT_LIMIT}
            hint="Why you need the account. Give business information only, and no controlled unclassified information (CUI)."
          />
        </Stack>
      </Panel>
      <Panel title="Supervisor">
        <FieldGrid>
          <TextField
            name="supervisor.first_name"
            optional={isOptional('supervisor_first_name')}
            label="Supervisor First Name"
            autoComplete="off"
          />
          <TextField
            name="supervisor.last_name"
            optional={isOptional('supervisor_last_name')}
            label="Supervisor Last Name"
            autoComplete="off"
          />
          <TextField
            name="supervisor.email"
            optional={isOptional('supervisor_email')}
            label="Supervisor Email"
            type="email"
            autoComplete="off"
            {...VERBATIM}
          />
          <TextField
            name="supervisor.phone"
            optional={isOptional('supervisor_phone')}
            label="Supervisor Phone"
            type="tel"
            autoComplete="off"
          />
        </FieldGrid>
      </Panel>
    </>
  );
}
