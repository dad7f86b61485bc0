import { Stack } from '@chakra-ui/react';
import { skipToken } from '@reduxjs/toolkit/query';
import { UserX } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router';
import { auditApi } from '#client/audit.ts';
import { adminsQuerySchema, type AdminTerm } from '#model/audit/audit.ts';
import { validate } from '#model/validate.ts';
import { AccountLink } from '#shared/accounts/account-link.tsx';
import { GrantText } from '#shared/audit/grant-text.tsx';
import { Loaded } from '#shared/reading/loaded.tsx';
import { type Column, DataTable } from '#ui/data/data-table.tsx';
import { DateTime } from '#ui/data/date-time.tsx';
import { Empty } from '#ui/empty.tsx';
import { FieldRow } from '#ui/forms/field-row.tsx';
import { TextField, VERBATIM } from '#ui/forms/fields.tsx';
import { Form, SubmitButton } from '#ui/forms/form.tsx';

const COLUMNS: Column<AdminTerm>[] = [
  { heading: 'Admin', cell: ({ username }) => <AccountLink username={username} /> },
  { heading: 'Granted', cell: (term) => <GrantText grant={term} username={term.username} /> },
  { heading: 'Since', cell: ({ since }) => since && <DateTime time={since} /> },
  { heading: 'Until', cell: ({ until }) => (until ? <DateTime time={until} /> : 'Still an admin') },
];

export function PastAdmins(): ReactElement {
  const [parameters, setParameters] = useSearchParams();
  const asked = validate(adminsQuerySchema, Object.fromEntries(parameters));
  const query = auditApi.useListAdminsOnDayQuery(asked.valid ? asked.value : skipToken);
  return (
    <Stack gap="5">
      <Form
        schema={adminsQuerySchema}
        initialValues={asked.valid ? asked.value : {}}
        followsInitialValues
        onSubmit={(values) => setParameters({ tab: 'admins', ...values })}
      >
        <FieldRow>
          <TextField name="group" label="Group" autoComplete="off" {...VERBATIM} />
          <TextField name="day" type="date" label="Day" />
          <SubmitButton>Show Admins</SubmitButton>
        </FieldRow>
      </Form>
      {asked.valid && (
        // Never shows the answer for the previous group or day while the new one loads.
        <Loaded query={{ ...query, data: query.currentData }}>
          {({ rows }) =>
            rows.length > 0 ? (
              <DataTable label="Admins" columns={COLUMNS} rows={rows} />
            ) : (
              <Empty icon={UserX} title="The log shows no admin of this group on that day." />
            )
          }
        </Loaded>
      )}
    </Stack>
  );
}
