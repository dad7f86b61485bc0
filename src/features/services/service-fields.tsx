import { Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { SUBSCRIPTION_RULES } from '#model/services/services.ts';
import type { AdministeredService } from '#model/services/single-sign-on.ts';
import { GENERAL_TEXT_LIMIT } from '#model/text-rules.ts';
import { RadioField } from '#ui/forms/choice-fields.tsx';
import { FieldGrid } from '#ui/forms/field-grid.tsx';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { TextAreaField } from '#ui/forms/text-area-field.tsx';
import { Panel } from '#ui/panel.tsx';
import { IconField } from './icon-field.tsx';
import { LevelsField } from './levels-field.tsx';
import { WHO_GETS_IT } from './service-wording.tsx';

const RULES = SUBSCRIPTION_RULES.map((value) => ({ value, label: WHO_GETS_IT[value] }));

export function ServiceFields({ existing }: { existing: AdministeredService | undefined }): ReactElement {
  return (
    <>
      <Panel title="Service">
        <Stack gap="5">
          <FieldGrid>
            <TextField
              name="id"
              label="ID"
              disabled={existing !== undefined}
              autoComplete="off"
              hint="Letters, digits and underscores. It cannot be changed later."
              {...VERBATIM}
            />
            <TextField name="label" label="Name" autoComplete="off" />
          </FieldGrid>
          <TextAreaField
            name="description"
            label="Description"
            optional
            rows={2}
            limit={GENERAL_TEXT_LIMIT}
          />
          <TextField
            name="url"
            label="Address"
            optional
            inputMode="url"
            autoComplete="off"
            disabled={existing?.is_url_fixed}
            hint={
              existing?.is_url_fixed
                ? 'The setting GATEHOUSE_SERVICE_URLS gives this address.'
                : 'Where My Services leads, such as https://git.example.org.'
            }
            {...VERBATIM}
          />
          <IconField />
          <RadioField
            name="subscription"
            label="Who Gets It"
            choices={RULES}
            hint="Either way, a group that offers it gives it to all of its members."
          />
        </Stack>
      </Panel>
      <Panel
        title="Levels"
        description="What a group can grant in it, lowest first. Each includes those before it, so they cannot change places, and whoever holds a level also gets any that you insert before it. In the group radar, the suffix gitRead makes the name radar-gitRead."
      >
        <LevelsField />
      </Panel>
    </>
  );
}
