import { Button, Text } from '@chakra-ui/react';
import { UserRoundCheck } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { standInsApi } from '#client/stand-ins.ts';
import { dayOf } from '#model/days.ts';
import {
  LONGEST_STAND_IN_DAYS,
  type NewStandIn,
  newStandInSchema,
  type StandIn,
} from '#model/groups/stand-ins.ts';
import { RevocationPanel } from '#shared/credentials/revocation-panel.tsx';
import { useFeedback } from '#shared/feedback.ts';
import { STAND_IN_TERMS } from '#shared/groups/stand-in-columns.tsx';
import { useSubmit } from '#shared/sending/submission.ts';
import { useCalls } from '#shared/sending/use-calls.ts';
import type { Column } from '#ui/data/data-table.tsx';
import { TextField } from '#ui/forms/fields.tsx';
import { FormDialog } from '#ui/forms/form-dialog.tsx';

const COLUMNS: Column<StandIn>[] = [
  { heading: 'Stand-in', cell: ({ name, username }) => `${name} (${username})` },
  ...STAND_IN_TERMS,
];

function NameDialog({ groupId, onClose }: { groupId: string; onClose: () => void }): ReactElement {
  const { call } = useCalls();
  const show = useFeedback();
  const [today] = useState(() => dayOf(new Date()));
  const { submit, ...submission } = useSubmit(async (wanted: NewStandIn) => {
    await call(standInsApi.endpoints.nameStandIn, { id: groupId, ...wanted });
    onClose();
    show(`${wanted.person} stands in for you from ${wanted.starts_on} until ${wanted.ends_on}.`);
  });
  return (
    <FormDialog
      title={`Name your stand-in in ${groupId}`}
      submitLabel="Name Stand-in"
      schema={newStandInSchema}
      initialValues={{ starts_on: today }}
      onSubmit={submit}
      {...submission}
      onClose={onClose}
    >
      <Text textStyle="sm" color="fg.muted">
        They see the group's membership requests, and approve or deny them. They cannot decide their own, make
        anyone an admin, or change anything else.
      </Text>
      <TextField name="person" label="Username or Email" hint="They need not be a member." />
      <TextField name="starts_on" type="date" label="Start Date" />
      <TextField
        name="ends_on"
        type="date"
        label="End Date"
        hint={`It ends as this day begins (UTC), so choose the day that you are back. At most ${LONGEST_STAND_IN_DAYS} days.`}
      />
    </FormDialog>
  );
}

export function StandIns({ groupId }: { groupId: string }): ReactElement {
  const query = standInsApi.useListStandInsQuery({ id: groupId });
  const { call } = useCalls();
  const [isNaming, setNaming] = useState(false);
  const name = query.data?.may_name && (
    <Button size="sm" variant="outline" onClick={() => setNaming(true)}>
      <UserRoundCheck /> Name a Stand-in
    </Button>
  );
  return (
    <RevocationPanel
      title="Stand-ins"
      description="While an admin is away, their stand-in decides the group's requests, and nothing else."
      actions={name}
      query={{ ...query, data: query.data && { rows: query.data.rows, may_revoke: query.data.may_end } }}
      columns={COLUMNS}
      wording={{
        verb: 'End',
        one: ({ username }) => `the stand-in ${username}`,
        none: 'No stand-in has been named.',
        effect: "They can no longer see or decide the group's requests. What they have decided stays so.",
      }}
      revoke={(id) => call(standInsApi.endpoints.endStandIn, { id })}
    >
      {isNaming && <NameDialog groupId={groupId} onClose={() => setNaming(false)} />}
    </RevocationPanel>
  );
}
