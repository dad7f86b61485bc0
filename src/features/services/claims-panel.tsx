import { Stack } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import * as v from 'valibot';
import { servicesApi } from '#client/services.ts';
import type { Failure } from '#model/failure.ts';
import type { ServiceEntry } from '#model/services/services.ts';
import type { SignOnObstacle } from '#model/services/single-sign-on.ts';
import { shortLine } from '#model/text-rules.ts';
import { useSubmission } from '#shared/sending/submission.ts';
import { JsonBox } from '#ui/data/json-box.tsx';
import { FieldRow } from '#ui/forms/field-row.tsx';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { Form, FormFailure, SubmitButton } from '#ui/forms/form.tsx';
import { Notice } from '#ui/notice.tsx';
import { Panel } from '#ui/panel.tsx';

const schema = v.object({ username: v.pipe(shortLine, v.nonEmpty('Please enter a username')) });

const UNKNOWN = 'No account has this username.';
const UNKNOWN_PERSON: Failure = { message: UNKNOWN, fields: { username: UNKNOWN } };

function describeObstacle(obstacle: SignOnObstacle, { subscription }: ServiceEntry): string {
  const causes: Record<SignOnObstacle, string> = {
    inactive: 'their account is locked or closed',
    'renewal-due': 'their renewal is due. They would be asked to renew first',
    unsubscribed:
      subscription === 'open'
        ? 'they are not subscribed. They would be asked to subscribe first'
        : 'none of their groups offers it',
  };
  return causes[obstacle];
}

export function ClaimsPanel({ service }: { service: ServiceEntry }): ReactElement {
  const { id, label } = service;
  const [preview, { currentData, isFetching, error }] = servicesApi.useLazyPreviewClaimsQuery();
  const { busy, failure } = useSubmission({ isLoading: isFetching, error });
  const shown = failure ? undefined : currentData;
  return (
    <Panel title="Preview the claims" description={`What ${label} would be told about a person now.`}>
      <Stack gap="4">
        <Form
          schema={schema}
          busy={busy}
          failure={failure?.code === 404 ? UNKNOWN_PERSON : failure}
          onSubmit={({ username }) => void preview({ id, username })}
        >
          <FieldRow>
            <TextField name="username" label="Username" autoComplete="off" unmarked {...VERBATIM} />
            <SubmitButton variant="outline">Preview</SubmitButton>
          </FieldRow>
          <FormFailure />
        </Form>
        {shown && (
          <>
            <Notice status={shown.obstacle ? 'warning' : 'success'} aria-live="polite">
              {shown.obstacle
                ? `${shown.claims.name} cannot sign in to ${label} now: ${describeObstacle(shown.obstacle, service)}.`
                : `${shown.claims.name} can sign in to ${label}.`}
            </Notice>
            <JsonBox label="Claims" value={{ ...shown.claims, amr: shown.amr }} />
          </>
        )}
      </Stack>
    </Panel>
  );
}
